(** The preprocessor's output for each source file, which Frama-C drops. *)

(** The command that preprocesses and keeps a copy. Its files go in [dir]. It fails if a line directive moves code
    into libc or into one of the [excluded] files. *)
val command : dir:string -> excluded:string list -> string

(** Writes a unit's flags to a file, so that no shell reads them, and gives the
    argument that names it. *)
val flags_argument : unit_index:int -> string list -> string

(** What the preprocessor wrote to its standard error. *)
val errors : unit -> string

(** Every file that the preprocessor entered. *)
val included : unit -> string list

type line = Marker of { file : string; line : int; entering : bool } | Text of string

(** Reads the lines of one unit at a time. *)
val map_units : (line list -> 'a) -> 'a list
