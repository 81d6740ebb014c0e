(** Parses the sources, in place of any loaded before. *)

type source = { file : string; flags : string list }

type request = {
  machdep : string;
  machine : Target_machine.t option;
  valid_ranges : Valid_ranges.range list;
  excluded : string list;  (** files whose bodies are left out *)
  dir : string;
  sources : source list;
}


type failure = {
  reason : string;
  last_token : Place.t option;  (** of a syntax error, or of a [Rejection] *)
  preprocessor_errors : string;
}

(** Its working files go in [dir]. [Diagnostics] has the messages. *)
val load : request -> (unit, failure) result

(** What the load depended on besides the sources' text. *)
val configuration : unit -> string
