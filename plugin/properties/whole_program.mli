(** Eva on the whole program, for a property of all its runs. All of this
    changes the AST, so it happens in a worker. *)

open Cil_types

(** Removes what the user claims of the code, which Eva would assume, and makes
    every call a direct one. *)
val prepare : entry:kernel_function -> unit

(** Analyses. Gives the places past which Eva did
    not follow the program. *)
val analyse : Plan.tuning -> entry:kernel_function -> (Instance.site * string) list

(** The integers from 0 to [most] among Eva's values. *)
val integers : most:int -> Cvalue.V.t -> int list
