(** The values that a quantified variable must be tried with. *)

open Cil_types

(** The hypotheses of a universal body. *)
val premises : predicate -> predicate list

(** The first and last value to try, and the condition that the hypotheses allow no other. [evaluate] gives a term's
    value, with the condition that it is known. The [free] variables have none yet. *)
val find :
  evaluate:(term -> (Number.t * Number.t) option) ->
  free:logic_var list ->
  predicate list ->
  logic_var ->
  Z.t * Z.t * Number.t
