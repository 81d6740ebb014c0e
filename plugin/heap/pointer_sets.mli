(** The blocks that a pointer, or a set of pointers, is in. A set that cannot be read is refused. *)

open Cil_types

(** The claim holds for the base of each pointer of the set that is not in a variable. *)
val every : term -> (term -> predicate) -> predicate

(** A pointer of one of the sets has this base. [place] moves each part to the state in which the sets are meant. *)
val has_base : place:(predicate -> predicate) -> term list -> term -> predicate
