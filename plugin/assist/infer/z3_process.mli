(** A Z3 that reads SMT-LIB commands from a pipe, and answers them as they come. *)

type t

val start : Why3_bridge.prover -> t

(** Queues commands until the next [read_line]. *)
val send : t -> string -> unit

exception Aborted of Watch.alarm

(** Raises [End_of_file] if Z3 has ended, and [Aborted] if it hangs or uses that much processor time on this line. *)
val read_line : t -> seconds:float -> string

val kill : t -> unit
