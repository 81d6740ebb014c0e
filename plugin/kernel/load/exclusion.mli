(** Turns the definitions in some files into declarations, before anything reads their bodies. *)

(** For the next parse; the paths are absolute. *)
val set : string list -> unit

val apply : Cabs.file -> Cabs.file

(** The functions that lost their bodies. *)
val functions : unit -> string list
