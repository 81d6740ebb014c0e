(** The preprocessor's macros, for annotations that did not pass through it. *)

(** Expands the macros that are defined where the function ends. *)
val expand : Cil_types.kernel_function -> string -> string

(** Splits at the commas that no bracket encloses. *)
val arguments : string -> string list
