(** The value of C's expressions in a run. Applied to the syntax alone, each function does the work that does not depend
    on the run. *)

open Cil_types

type 'a compiled = Run_state.t -> Run_state.frame -> 'a

(** Raises [Datum.Unsupported] for a local that is not in scope. *)
val variable : varinfo -> Datum.block compiled

val scalar : exp -> Datum.scalar compiled
val value : exp -> Datum.t compiled
val truth : exp -> Number.t compiled

(** Where the lvalue lies, with no access to it. *)
val address : lval -> Datum.scalar compiled

(** The same for one that is about to be accessed: no subscript may lie just past its array. *)
val place : lval -> Datum.scalar compiled

(** It finds the place before it is given the value. *)
val assign : lval -> (Datum.t -> unit) compiled

(** The assignment of an expression, which may copy a byte that was never written. *)
val set : lval -> exp -> unit compiled

val initialise : varinfo -> init -> unit compiled

(** Gives a local a new block, which holds nothing yet. *)
val declare : varinfo -> unit compiled

(** Its first value, which even a constant takes. *)
val define : varinfo -> (Datum.t -> unit) compiled

(** A literal with these characters, and a null one after them. *)
val string_literal : string -> Datum.block
