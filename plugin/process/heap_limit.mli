(** The cap on a worker's memory, and when its garbage is collected. *)

(** From the environment's [FRAMA_C_MCP_MEMORY_MB]. *)
val megabytes : unit -> int

(** From now on, calls the function with a message once the heap has passed the cap. *)
val when_passed : (string -> unit) -> unit

(** In a new worker: puts off major collections while the heap is small. *)
val collect_late : unit -> unit

(** Empties the minor heap if it is half full, so that a brief worker need not. *)
val collect_before_fork : unit -> unit

(** Collects sooner for many units. Most of what parsing makes is garbage at once, and the heap never shrinks. *)
val while_parsing : units:int -> (unit -> 'a) -> 'a
