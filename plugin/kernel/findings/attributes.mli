(** What the source tells the compiler or the linker, and Frama-C passes over. *)

(** For these functions, and the globals and callees that they name. *)
val findings : from_entry:bool -> Cil_types.kernel_function list -> Finding.t list
