(** The kinds of property: those that users write, then those that a verification adds. *)

type t =
  | Requires
  | Assumes
  | Ensures
  | Exits
  | Assigns
  | Terminates
  | Decreases
  | Complete_behaviors
  | Disjoint_behaviors
  | Behavior
  | From
  | Allocation
  | Assert
  | Check
  | Admit
  | Invariant
  | Loop_invariant
  | Loop_assigns
  | Loop_variant
  | Lemma
  | Check_lemma
  | Axiom
  | Extension
  | Annotation  (** any other on a statement *)
  | Call_requires  (** a callee's precondition, at a call *)
  | Guard  (** rules out a runtime error *)
  | Calls  (** a called pointer is one of the listed functions *)
  | Exit_call  (** a call that never returns is unreachable *)
  | No_exit  (** the function does not leave through [exit] *)
  | Terminates_waiver  (** the precondition implies the [terminates] clause *)
  | Property  (** an instance of a high-level property *)
  | Relation
  | Relation_premise
  | Smoke_precondition  (** from here to [Few_results], a proof shows a fault *)
  | Smoke_code
  | Smoke_call
  | Returns
  | Premise
  | Few_results
  | Unknown_call  (** a call with unknown targets is never reached *)
  | Unique_result
  | Other

(** As markers and the server spell it. *)
val name : t -> string

(** [Other] for a name that is not known. *)
val of_name : string -> t

(** With spaces, as ACSL spells the kinds that it has. *)
val keyword : t -> string
