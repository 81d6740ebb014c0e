(** What a search by runs found. *)

type t = {
  failures : Failing_run.t list;
  runs : (string * int) list;  (** how many met the precondition of each function *)
  exhausted : string list option;  (** if every execution was followed to its end: the functions that one may call *)
  explored : string option;  (** how far a search that was cut went *)
  may_allocate : bool;  (** the program names a function with no body that may allocate *)
}

val nothing : t
