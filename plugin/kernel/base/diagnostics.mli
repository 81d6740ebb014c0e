(** Frama-C's warnings and errors, kept as data. *)

type severity = Error | Warning

type message = {
  severity : severity;
  plugin : string;
  category : string option;  (** the warning's key *)
  text : string;
  place : Place.t option;
  in_libc : bool;
}

val relocate : (Place.t option -> Place.t option) -> message -> message
val listen : unit -> unit

(** The messages since the last call, oldest first. *)
val drain : unit -> message list

val forget : containing:string -> unit

(** The text of the error behind an abort. *)
val last_error : unit -> string

(** The texts of the messages since the last [drain], which they leave. *)
val drain_texts : unit -> string list

(** Whether it is a warning of the kernel's that counts as an error. *)
val is_deferred_error : Log.event -> bool
