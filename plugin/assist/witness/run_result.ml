type t = {
  failures : Failing_run.t list;
  runs : (string * int) list;
  exhausted : string list option;
  explored : string option;
  may_allocate : bool;
}

let nothing = { failures = []; runs = []; exhausted = None; explored = None; may_allocate = true }
