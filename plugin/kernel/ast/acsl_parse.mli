(** Parses and types ACSL text in a scope of the loaded program. Every function raises [Refusal.Refused] with
    Frama-C's words when the text is at fault. *)

open Cil_types

val predicate : kernel_function -> stmt -> string -> predicate
(** A predicate, in the state before the statement. *)

val term : kernel_function -> stmt -> string -> term

val term_over : logic_var list -> string -> term
(** A term of these variables alone. *)

val code_annotations : kernel_function -> stmt -> string -> code_annotation list
(** Assertions or loop clauses, each with its keyword and semicolon. *)

val contract : kernel_function -> string -> funspec
(** Contract clauses. Only formals and globals are in scope. *)

val globals : location -> string -> global_annotation list
(** Logic definitions and lemmas. Typing them also declares them. *)

val typ : string -> typ
(** A C type name. *)

val printed_predicate : kernel_function -> stmt -> string -> predicate
(** As [predicate], for text that Frama-C printed: each variable has the name that the kernel gave it, not the
    source's. *)
