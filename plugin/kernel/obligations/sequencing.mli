(** Operands that C evaluates in no set order (C17 6.5p2, 6.5.2.2p10). The analyses pick one order; a compiler may
    pick another. *)

open Cil_types

val of_function : Obligation.context -> Obligation.t list
(** That no two of them conflict. *)

val after_calls_that_may_not_return : kernel_function -> (stmt * stmt) list
(** Each statement whose operands a compiler may evaluate before such a call, after the statement that makes the call.
*)

val intermediates : Walk.piece -> varinfo list
(** The kernel's own variables, which hold the values of operands. *)

(** The expressions of the operation that the statement performs. *)
val evaluated : Cil_types.stmt -> Cil_types.exp list
