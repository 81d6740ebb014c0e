(** Forks of this process. A worker changes its own copy of the AST, sends
    JSON to its parent, and leaves no trace. *)

type t

type message =
  | Part of Wire.t  (** a piece of the result, or progress *)
  | Finished of (Wire.t, string) result  (** the last message *)

(** A [leader] heads a process group, which dies with it and with its parent.
    A worker's [Filename.get_temp_dir_name] is its own, and goes with it. *)
val spawn : ?leader:bool -> (unit -> Wire.t) -> t

(** A leader that most often has little to do. *)
val spawn_brief : (unit -> Wire.t) -> t

val descriptor : t -> Unix.file_descr

(** Reads what has arrived. After [Finished] the worker is gone. *)
val receive : t -> message list

val kill : t -> unit

(** Continues whichever process of a leader's group was stopped by a signal. *)
val resume : t -> unit

(** In a worker: sends a [Part] to the parent. *)
val emit : Wire.t -> unit

(** Sends a request to a worker that calls [next_request]. *)
val send : t -> Wire.t -> unit

(** In a worker: waits for the parent's next request. *)
val next_request : unit -> Wire.t

(** [Unix.select] for reading; a negative time waits for ever. A worker whose
    parent is gone ends here, with its whole process group. *)
val wait_readable : Unix.file_descr list -> float -> Unix.file_descr list

(** In a leader: runs a long computation, and ends if the parent does. *)
val while_parent_lives : (unit -> unit) -> unit

(** Runs the function in a worker and waits. Parts pass through. *)
val compute : (unit -> Wire.t) -> (Wire.t, string) result

(** Keeps a descriptor of this process out of its workers. *)
val keep_private : Unix.file_descr -> unit

(** Workers from now on fail when their heap passes this many megabytes. *)
val set_memory_cap : int -> unit

val memory_cap : unit -> int

(** What went wrong, in words for the caller. *)
val explain : exn -> string
