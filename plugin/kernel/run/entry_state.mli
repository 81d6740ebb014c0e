(** What the analyses take the program to start from. *)

val is_called : Cil_types.kernel_function -> bool

(** WP gives the globals their initial values in the kernel's main function, unless that is a library's. *)
val choose : Plan.t -> unit
