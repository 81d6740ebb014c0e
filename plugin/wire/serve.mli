(** The request loop. It speaks Frama-C's wire protocol on the socket that it
    gets as standard input, and ends with it. *)

(** Returns only by ending the process. *)
val main : unit -> unit
