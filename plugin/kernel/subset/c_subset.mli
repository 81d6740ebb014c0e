(** The C that is modelled: see docs/subset.md. Loading this module hooks it into Frama-C's parser. *)

open Cil_types

(** What lies outside the subset in a function's body. *)
val in_function : kernel_function -> Finding.t list

(** What lies outside it in the declarations that the functions use. *)
val in_declarations : kernel_function list -> Finding.t list
