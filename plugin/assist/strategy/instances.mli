(** Where to instantiate a quantifier. Provers match terms as they are written, and so miss a shifted index. *)

(** Each recursive definition, once recalled, at the arguments that the goal gives it. *)
val of_definitions : Sequent.t -> Rules.t

(** Each quantifier over integers, so that it speaks of the cells and applications that the goal does. *)
val at_indices : Sequent.t -> Rules.t
