(** Restates the sets that WP cannot translate. ACSL lets a term stand for the set that holds only it, and the kernel
    marks that with a coercion, as in [p \in { &r->name[0] }]. WP ignores the coercion, and takes the element itself for
    a set. It also has no working theory for an intersection. [Acsl_terms] refuses the sets that are left. *)

open Cil_types

(** An intersection, or a union or a coercion of such a coercion. *)
val is_concerned : term -> bool

(** A coercion to a set becomes the explicit set of the element, or the set itself. *)
val term : term -> term

(** Inclusion in an intersection becomes a conjunction. *)
val predicate : predicate -> predicate

(** Applies both everywhere. *)
val rewriter : unit -> Cil.cilVisitor
