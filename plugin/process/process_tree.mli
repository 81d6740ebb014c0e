(** A process and its descendants, as Linux's /proc shows them. *)

(** The processor time that they have used, with that of the descendants that have ended. Only differences mean
    anything, because on a system with no /proc the clock stands in. *)
val seconds : int -> float

type activity =
  | Runnable  (** one of them is running or waits for a processor, or the system cannot tell *)
  | Blocked of (int * int) list  (** each process and its context switches: equal lists show that none ran between *)

val activity : int -> activity

(** Kills the descendants, and not the process itself. *)
val kill_descendants : int -> unit
