(** What a verification is asked to do. *)

type goals = {
  model : string;
  rte : bool;
  smoke : bool;  (** smoke tests and contract probes *)
  trust_invented_frames : bool;
  properties : string list;  (** labels or kinds to keep; all when empty *)
}

type provers = {
  names : string list;
  timeout : float;  (** seconds, for the last stage *)
  steps : int option;  (** replaces the last stage's step limit *)
  patient : bool;  (** steps alone limit a run, so that a replay is exact *)
  plain : bool;  (** goals go to the provers only as WP would send them *)
  strategies : (string * string) list;  (** that a receipt records, by the id of their goal *)
}

type wp = { goals : goals; provers : provers }

type tuning = {
  precision : int option;  (** also chooses Eva's domains *)
  slevel : int option;
  unroll : int option;  (** loops that are seen to be this short *)
  recursion_depth : int option;
  fresh_allocation : bool;  (** each allocation is a block of its own *)
}

type eva = {
  entry : string option;
  tuning : tuning;
  library_only : bool;  (** even [main] is not a real entry point *)
  seconds : float;  (** for each entry point *)
}

(** The executor alone, from this entry point at the level [program]. *)
type runs = { start : string option; solvers : string list }
type automaton = { file : string; text : string }

(** Whether the entries will be compared with a baseline. A shard that is not told so prepares for it all the same. *)
type gate = No_gate | For_merge | Gate

type t = {
  from_entry : bool;  (** only the executions from Eva's entry point count *)
  functions : string list;  (** all when empty *)
  with_callees : bool;
  wp : wp option;
  eva : eva option;
  runs : runs option;
  strict_unsigned : bool;
  counterexamples : bool;
  cross_check : bool;
  strict_leaks : bool;
  termination : bool;  (** a loop that does not end blocks the verdict *)
  shard : (int * int) option;  (** this part, counted from 1, of so many *)
  gate : gate;
  automaton : automaton option;
  lib_entry : bool option;  (** whether the globals are unknown at the start; by default they are, except in [main] *)
}

(** The whole program, and no analysis. *)
val nothing : t

val untuned : tuning
