(** What building ghost code needs that differs between Frama-C releases. *)

open Cil_types

val as_ghost : typ -> typ

val without_ghost : typ -> typ

val single_initializer : exp -> initinfo

(** The C expression of a term. Raises when there is none. *)
val exp_of_term : term -> exp

(** With C's conversions of the operands, and no constant folded, as the parser builds it. Raises when C has none. *)
val binary : loc:location -> binop -> exp -> exp -> exp
