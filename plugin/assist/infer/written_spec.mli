(** The ACSL that the user wrote, in symbolic terms. What cannot be read is left out. *)

open Cil_types

type contract = {
  requires : Sym.t list;  (** on [Sym.pre] *)
  assigns : Route.region list option;
  ensures : Sym.t list;  (** on [Sym.pre] and [Sym.now] *)
  reads : Route.region list;  (** known only of an inferred contract *)
}

val has_contract : kernel_function -> bool
val contract : kernel_function -> contract

(** The statement's assertions, on [Sym.now]. *)
val assertions : stmt -> Sym.t list

val invariants : stmt -> Sym.t list

(** Which clauses the loop has. *)
type loop_clauses = { has_invariant : bool; has_assigns : bool; has_variant : bool }

val loop_clauses : stmt -> loop_clauses

(** The initial values of a global, where it is small. *)
val initial_values : varinfo -> Sym.t list
