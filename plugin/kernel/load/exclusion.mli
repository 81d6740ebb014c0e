(** Turns the definitions in some files into declarations, before anything reads their bodies. It remembers the names
    in those bodies, whatever they stand for there. *)

(** For the next parse; the paths are absolute. *)
val set : string list -> unit

val apply : Cabs.file -> Cabs.file

(** The functions that lost their bodies. *)
val functions : unit -> string list

(** Those that are not static, each with its place. *)
val exported : unit -> (string * Cil_types.location) list

(** Whether a dropped body calls a function of this name. *)
val is_called : string -> bool

(** Whether one holds the name in any other way. *)
val is_named : string -> bool
