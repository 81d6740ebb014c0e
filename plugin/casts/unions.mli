(** WP gives each member of a union cells of its own. So after a write to one, the others are made unknown; where that
    cannot be done, there is a finding. *)

open Cil_types

(** The members of unions that the function, or a contract or definition that it uses, names. *)
val named : kernel_function -> fieldinfo list

val findings : kernel_function -> Finding.t list

(** What the function's proof takes from the bodies of its callees. *)
val describe : kernel_function -> string list

(** For WP, after the guards. *)
val forget_overlaps : kernel_function -> unit

(** The other members of the same union among these. *)
val rivals : fieldinfo list -> fieldinfo -> fieldinfo list

(** Each union that the lvalue lies in, with the member. *)
val along : lval -> (lval * fieldinfo) list
