(** Saves the annotated program for a Frama-C that has E-ACSL. A saved project keeps the places of the user's files,
    which printed code would lose. *)

type t = { checked : Cil_types.kernel_function list; clauses : Runtime_clauses.tagged list }

(** Before the program is loaded. *)
val configure_variadics : Entry.t list -> unit

(** After it is loaded: applies the entries, and writes the file. *)
val save : Entry.t list -> output:string -> t
