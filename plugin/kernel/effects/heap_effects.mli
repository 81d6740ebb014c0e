(** What a call may do to the heap, read from the bodies that it reaches and the contracts of the rest. *)

open Cil_types

type t = {
  allocates : bool;
  frees : bool;
  is_complete : bool;  (** no unknown call is reached *)
  owns : term list option;
  (** the only older blocks that the function can know to be freeable, if its contract shows which they are *)
}

val of_function : kernel_function -> t

(** Of the calls among the statements; [owns] means nothing. *)
val of_statements : stmt list -> t

val may_allocate : kernel_function -> bool
val changes_heap : t -> bool
val has_allocation_clause : kernel_function -> bool

(** Whether the formulas use [\freeable], [\fresh] or [\allocable] themselves. *)
val speaks_of_blocks : Walk.piece -> bool

(** After code or annotations were added. *)
val forget : unit -> unit

(** A defined predicate's body, if the arguments could take the place of all its parameters. *)
val unfold : logic_info -> logic_label list -> term list -> predicate option

(** Each [requires] and [assumes] clause. *)
val preconditions : kernel_function -> predicate list
