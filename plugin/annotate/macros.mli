(** The preprocessor's macros, for annotations that did not pass through it. *)

(** Reads the definitions of each unit that was loaded. *)
val index : unit -> unit

(** Expands the macros that are defined where the function ends. *)
val expand : Cil_types.kernel_function -> string -> string
