(** Adds a journal entry's ghost variable, statement or function to the AST, as
    the parser would for the same text. Each function gives members for the
    entry's answer, or [None] when the source has the same already. *)

open Cil_types

type added = (string * Wire.t) list option

val add_global : kernel_function -> Wire.t -> added
val add_formal : kernel_function -> Wire.t -> added
val add_stmt : kernel_function -> stmt -> Wire.t -> added
val add_loop : kernel_function -> stmt -> label:string -> Wire.t -> added

(** A function that calls itself on [param - 1] while [param > 0]: its
    postcondition is proved by induction. *)
val add_lemma_function : kernel_function -> label:string -> Wire.t -> added
