(** The finite range that hypotheses give a quantified variable. *)

open Cil_types

(** The conjuncts that must hold for a universal body to say anything. *)
val premises : predicate -> predicate list

(** The least and the greatest value to try, and whether every other value fails the hypotheses. [free] are the
    variables that have no value yet. Raises [Datum.Unsupported] unless the variable is an integer. *)
val find : evaluate:(term -> Z.t option) -> free:logic_var list -> predicate list -> logic_var -> Z.t * Z.t * bool
