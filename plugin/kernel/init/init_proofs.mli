(** Has WP try guesses about initialisation, each in a worker, and records in [Init_lemmas] those that it proves. *)

open Cil_types

(** For the proof of one function. Guesses may be about it and its helpers, whose bodies are in that proof's key. *)
type bench

(** [shared] is for the workers of one program and one plan. *)
val bench :
  shared:Proof_cache.t -> helpers:kernel_function list -> Instrumentation.advice -> Solver.scheduler -> seconds:float ->
  Plan.goals -> Solver.settings -> kernel_function -> bench

(** Whether the function's reads are proved with no new lemma. It records nothing. *)
val reads_hold : bench -> kernel_function -> bool

(** Records the greatest subset that WP proves. *)
val try_lemmas : bench -> kernel_function -> Init_lemmas.lemma list -> unit

(** Records the first condition under which the function reads nothing uninitialised in the root. *)
val try_conditions : bench -> kernel_function -> Parts.root -> Init_claim.t list list -> unit
