(** Tells WP what it does not see for itself: that a result, or a copy of outside memory, is initialised, and that a
    call or a loop leaves initialised what was. *)

open Cil_types

(** Which facts are worth stating. Each fact is true whatever this says. *)
type focus = {
  carried : stmt -> Parts.root list;  (** the roots that a call or a loop is said to leave initialised *)
  follows_target : stmt -> bool;  (** whether to speak of what the statement assigns *)
  callees : kernel_function list;  (** those whose contracts are told what they initialise *)
}

val add : kernel_function -> Init_flow.t -> focus -> unit
