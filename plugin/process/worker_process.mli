(** The life of a {!Worker}'s process: its group, its temporary directory and its end. No result passes through here. *)

type t = { pid : int; leader : bool }

(** In a new fork. A leader heads a process group. *)
val become : leader:bool -> unit

(** Ends this worker and all that it started. *)
val give_up : unit -> 'a

(** A leader's process group goes with it. *)
val kill : t -> unit

(** Also kills all that it started. *)
val abort : t -> unit

val resume : t -> unit

(** Of one that closed its socket with no result. *)
val why_dead : t -> string

(** Collects those that were killed, and shortens a wait while some remain. A negative time is for ever. *)
val reap : before_waiting:float -> float

val while_parent_lives : (unit -> unit) -> unit
