(** The functions of libc on characters and numbers, and GCC's built-ins on bits. *)

(** As [strtol] reads these characters: the value, with no bound on its type, and how many it takes. *)
val read_integer : base:int -> (Number.t * Number.t) list -> Number.t * Number.t

(** The same for [strtod]. *)
val read_fraction : string -> float * int

(** [None] for a function that is not one of them. *)
val call : Run_state.t -> Cil_types.kernel_function -> string -> Datum.scalar list -> Datum.t option
