(** WP's goals for a function or a lemma, with stable names. Generating them
    changes the AST, so it happens in a worker. *)

open Cil_types

(** Sets WP and the kernel up, and computes what all workers share. *)
val configure : Plan.goals -> unit

type t = { id : string; clause : Clause.t; phase : Goal_wording.phase option; vc : Wp.Wpo.t }

(** A goal whose proof would be bad news. *)
val is_probe : t -> bool

(** [named] keeps only the clauses of that ACSL name; they still assume the others. *)
val of_function :
  Instrumentation.advice ->
  Plan.goals ->
  ?guards:Instrumentation.guards ->
  ?withheld:Demotion.t ->
  ?purpose:Initialisation.purpose ->
  ?named:string ->
  kernel_function ->
  t list

val of_lemma : Plan.goals -> Property.t -> t list

(** The lemmas outside libc that need a proof. *)
val lemmas : unit -> Property.t list

(** The function's properties that need a proof and got none of these goals,
    each with whether the kernel holds it valid. *)
val without_goal : Plan.goals -> kernel_function -> t list -> (Clause.t * bool) list

(** A string literal is passed where libc asks for a readable string. *)
val holds_by_construction : t -> bool

val lemma_name : Property.t -> string
