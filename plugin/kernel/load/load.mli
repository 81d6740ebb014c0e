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

(** Its working files go in [dir]. [Diagnostics] has the messages. *)
val load : request -> (unit, Load_failure.t) result

(** What the load depended on besides the sources' text. *)
val configuration : unit -> string
