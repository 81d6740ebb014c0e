(** Hands tasks to each prover in turn, in stages of rising effort. *)

open Attempts

(** A task, and the attempts that are left for it. *)
type work

val in_stages : settings -> most:float -> Theorem.task -> work

(** One attempt for each form and prover. *)
val once : settings -> Why3_bridge.form list -> seconds:float -> Theorem.task -> work

type pause = After_first_stage | Before_long_attempts | Never

(** [on_rest] hears of each task that pauses or ends. *)
val run : settings -> ?pause:pause -> ?on_rest:(work -> unit) -> work list -> unit

val outcome : work -> outcome

(** A [Valid] outcome comes with its proof. *)
type result = outcome * Theorem.t option

val result : work -> result

(** The digest of the first prover's input. *)
val identity : settings -> work -> string option
