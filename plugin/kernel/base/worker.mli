(** Forks of this process. A worker changes its own copy of the AST, gives
    its parent a result of plain data, with no node of the AST in it, and leaves no trace. *)

type 'a t

type 'a message =
  | Part of string  (** for the client, as it is *)
  | Finished of ('a, string) result  (** the last message *)
  | Parent_is_cold  (** the worker raised [Cold] *)

(** The loaded process must set the provers up, once for all later workers, and then start this one again. *)
exception Cold

(** A [leader] heads a process group, which dies with it and with its parent.
    A worker's [Filename.get_temp_dir_name] is its own, and goes with it. *)
val spawn : ?leader:bool -> (unit -> 'a) -> 'a t

(** A leader that most often has little to do. *)
val spawn_brief : (unit -> 'a) -> 'a t

val descriptor : 'a t -> Unix.file_descr

(** Reads what has arrived. After any but a [Part], the worker is gone. *)
val receive : 'a t -> 'a message list

(** For a leader, whose process group goes with it. *)
val kill : 'a t -> unit

(** Kills a worker that is still at work, and all that it started. *)
val abort : 'a t -> unit

val watch : ?seconds:float -> 'a t -> Watch.t

(** Continues whichever process of a leader's group was stopped by a signal. *)
val resume : 'a t -> unit

(** In a worker: sends a [Part] to the parent. *)
val emit : string -> unit

(** Sends a request to a worker that calls [next_request]. *)
val send : 'a t -> string -> unit

(** In a worker: waits for the parent's next request. *)
val next_request : unit -> string

(** [Unix.select] for reading; a negative time waits for ever. A worker whose
    parent is gone ends here, with all that it started. *)
val wait_readable : Unix.file_descr list -> float -> Unix.file_descr list

(** In a leader: runs a long computation, and ends if the parent does. *)
val while_parent_lives : (unit -> unit) -> unit

(** Waits for the worker's end, unless it hangs. Parts pass through. *)
val await : 'a t -> ('a, string) result

(** Runs the function in a worker, and waits. *)
val compute : (unit -> 'a) -> ('a, string) result

(** Keeps a descriptor of this process out of its workers. *)
val keep_private : Unix.file_descr -> unit

(** What went wrong, in words for the caller. *)
val explain : exn -> string
