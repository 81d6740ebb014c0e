(** What the functions of libc, Frama-C's built-ins and the input functions of a harness do. *)

open Cil_types

(** As C spells it: each call of a variadic function has a function of its own. *)
val name : kernel_function -> string

(** [None] for a function that is not known. [wanted] says whether the caller uses the result. *)
val call : Run_state.t -> site:location -> wanted:bool -> kernel_function -> Datum.scalar list -> Datum.t option

(** The same for a function with no body whose name says what it does, such as [nondet_int], or [strlen] where the
    program declares it itself. *)
val by_name : Run_state.t -> site:location -> wanted:bool -> kernel_function -> Datum.scalar list -> Datum.t option
