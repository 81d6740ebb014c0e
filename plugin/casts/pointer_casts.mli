(** Casts between pointer types. WP follows none by default; it follows all, as identities, in a function where each
    is shown to keep the type of the object. *)

open Cil_types

(** The statements that use memory at a type that it may not have. *)
val findings : kernel_function -> Finding.t list

(** WP's model for the function, given the one that was asked for. *)
val model : kernel_function -> string -> string

(** What the function's proof takes from the rest of the program. *)
val describe : kernel_function -> string list
