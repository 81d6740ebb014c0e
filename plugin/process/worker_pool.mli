(** Runs tasks in workers, a few at a time. *)

type t

val create : width:int -> t

(** [Eva] and [Main] share the workers evenly. [Later] waits until both are empty. *)
type queue = Eva | Main | Later

(** Queues a task. Its [on_result] runs in this process and may add more. [seconds] is its budget of processor
    time, provers included. A task that passes it, or that hangs, fails. *)
val add : t -> ?queue:queue -> ?seconds:float -> (unit -> 'a) -> on_result:(('a, string) result -> unit) -> unit

(** Returns when every task has ended. Parts pass through to the parent. *)
val run : t -> unit

type failure = Failed of string | Aborted of Watch.alarm

val explain : failure -> string

(** Runs one task and waits, for a caller that must know how it failed. *)
val run_one : ?seconds:float -> (unit -> 'a) -> ('a, failure) result
