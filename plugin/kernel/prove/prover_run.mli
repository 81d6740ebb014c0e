(** One run of one prover, as a child process. *)

type answer =
  | Valid
  | Model  (** of the hypotheses that it was given, and of the goal's negation *)
  | Unknown  (** it gave up: more time will not help *)
  | Out_of_steps
  | Out_of_time
  | Failed of string

(** The failure of a prover that was ended because it had long stopped running. *)
val hung : answer

(** Whether the input and the limits alone decide it, and not the load on the machine or a signal. *)
val is_repeatable : answer -> bool

type limits = { steps : int; cpu_seconds : int; seed : int  (** 0 keeps Why3's *) }

type t

val start : Why3_bridge.prover -> limits -> input:string -> extension:string -> t
val descriptor : t -> Unix.file_descr

(** What the prover has written so far. *)
val output : t -> string

(** Call when the descriptor is [ready], and now and then when it is not. *)
val attend : t -> ready:bool -> answer option

(** Whether the seed changes this prover's search. *)
val has_seed : Why3_bridge.prover -> bool
