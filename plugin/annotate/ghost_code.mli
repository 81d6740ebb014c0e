(** Adds a journal entry's ghost variable, statement or function to the AST, as
    the parser would for the same text. Each function gives [None] when the source has the same already. *)

open Cil_types

type added = { vid : int option; loop_id : int option; stmt_ids : int list }

val nothing : added
val add_global : kernel_function -> Entry.variable -> string option -> added option
val add_formal : kernel_function -> Entry.variable -> where:string -> added option
val add_stmt : kernel_function -> stmt -> Entry.ghost_step -> added option
val add_loop : kernel_function -> stmt -> label:string -> Entry.ghost_loop -> added option

(** A function that calls itself on [param - 1] while [param > 0]: its
    postcondition is proved by induction. *)
val add_lemma_function : kernel_function -> label:string -> Entry.lemma_function -> added option
