(** Parses and types ACSL text in a scope of the loaded program. Every function
    raises [Refusal.Refused] with Frama-C's words when the text is at fault. *)

open Cil_types

(** A predicate, in the state before the statement. *)
val predicate : kernel_function -> stmt -> string -> predicate

val term : kernel_function -> stmt -> string -> term

(** A term of these variables alone. *)
val term_over : logic_var list -> string -> term

(** Assertions or loop clauses, each with its keyword and semicolon. *)
val code_annotations : kernel_function -> stmt -> string -> code_annotation list

(** Contract clauses. Only formals and globals are in scope. *)
val contract : kernel_function -> string -> funspec

(** Logic definitions and lemmas. Typing them also declares them. *)
val globals : location -> string -> global_annotation list

(** A C type name. *)
val typ : string -> typ

(** As [predicate], for text that Frama-C printed: each variable has the name that the kernel gave it, not the source's. *)
val printed_predicate : kernel_function -> stmt -> string -> predicate
