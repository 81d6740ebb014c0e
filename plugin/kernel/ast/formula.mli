(** Reading and rewriting ACSL formulas. *)

open Cil_types

(** Without outer casts and coercions. *)
val bare : term -> term

val constant : term -> Z.t option

(** A copy in which the function replaces terms, outermost first. *)
val rewrite : ?label:(logic_label -> logic_label) -> (term -> term option) -> predicate -> predicate

(** A defined predicate's body for these labels and arguments. *)
val unfold_predicate : logic_info -> logic_label list -> term list -> predicate option

val unfold_term : logic_info -> logic_label list -> term list -> term option

(** Calls the functions on each predicate and term inside, outermost first. *)
val iter : ?predicate:(predicate -> unit) -> ?term:(term -> unit) -> predicate -> unit

(** Whether the predicate passes the test, or one inside it or inside a definition that it applies. *)
val mentions : (predicate -> bool) -> predicate -> bool

(** Each predicate inside, through the definitions that it applies, and whether the formula states it: that is, it
    stands under no negation, in no premise and in no alternative. *)
val unfolded : predicate -> (predicate * bool) list

val mentions_result : predicate -> bool
val conjuncts : predicate -> predicate list
