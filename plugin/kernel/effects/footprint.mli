(** A function can touch only what its precondition makes valid, and its caller only what its postcondition does. So a
    contract in which each [\valid(t)] is replaced by a claim about [t] makes that claim of all that can be touched.

    Behaviors become implications, and defined predicates are unfolded. What says nothing of validity is dropped,
    unless it is a premise or an alternative. Each result is [\true], as [is_empty] sees, when no claim is left. *)

open Cil_types

type access = Read | Write

(** Given a pointer or a set of pointers, which may use bound variables. [None] claims nothing. *)
type claim = access -> term -> predicate option

(** The callee's preconditions for this direct call's arguments, to assert before the statement. *)
val at_call : stmt -> claim -> predicate

(** The function's own preconditions, on entry. *)
val at_entry : kernel_function -> claim -> predicate

(** The function's normal postconditions, to assert before its [return] statement. *)
val at_return : kernel_function -> claim -> predicate

(** Any other formula, where it stands. *)
val in_formula : claim -> predicate -> predicate

val is_empty : predicate -> bool

(** A term of the callee's contract as the caller reads it before this direct call: the arguments stand for the formals,
    and [Here] for [Pre] and [Old]. *)
val for_call : stmt -> term -> term

val predicate_for_call : stmt -> predicate -> predicate

(** The arguments of the predicates in the callee's preconditions that may hide a [\valid] and cannot be unfolded:
    recursive, inductive and axiomatic ones outside libc. Nothing bounds what the callee reaches from them. *)
val hidden_at_call : stmt -> term list

(** Also through the predicates that it uses. *)
val mentions_validity : predicate -> bool
