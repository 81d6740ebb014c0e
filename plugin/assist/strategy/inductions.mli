(** The inductions that may prove a goal, likeliest first. *)

type t = { name : string; rules : Rules.t list }

(** From the recursive definitions and inductive predicates that the goal uses. With [blind], also on each integer of
    its claim. The goal has been introduced. *)
val for_goal : blind:bool -> Sequent.t -> t list
