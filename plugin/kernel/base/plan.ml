type goals = { model : string; rte : bool; smoke : bool; trust_invented_frames : bool; properties : string list }

type provers = {
  names : string list;
  timeout : float;
  steps : int option;
  patient : bool;
  plain : bool;
  strategies : (string * string) list;
}

type wp = { goals : goals; provers : provers }

type tuning = {
  precision : int option;
  slevel : int option;
  unroll : int option;
  recursion_depth : int option;
  fresh_allocation : bool;
}

type eva = { entry : string option; tuning : tuning; library_only : bool; seconds : float }
type runs = { start : string option; solvers : string list }
type automaton = { file : string; text : string }
type gate = No_gate | For_merge | Gate

type t = {
  from_entry : bool;
  functions : string list;
  with_callees : bool;
  wp : wp option;
  eva : eva option;
  runs : runs option;
  strict_unsigned : bool;
  counterexamples : bool;
  cross_check : bool;
  strict_leaks : bool;
  termination : bool;
  shard : (int * int) option;
  gate : gate;
  automaton : automaton option;
  lib_entry : bool option;
}

let nothing =
  {
    from_entry = false;
    functions = [];
    with_callees = false;
    wp = None;
    eva = None;
    runs = None;
    strict_unsigned = false;
    counterexamples = false;
    cross_check = false;
    strict_leaks = false;
    termination = false;
    shard = None;
    gate = No_gate;
    automaton = None;
    lib_entry = None;
  }

let untuned = { precision = None; slevel = None; unroll = None; recursion_depth = None; fresh_allocation = false }
