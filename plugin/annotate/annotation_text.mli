(** Parses and types the texts of injected annotations, which name variables as the source does. Every function raises
    [Refusal.Refused] with Frama-C's message when the text is at fault. *)

open Cil_types

(** In the state before the statement. *)
val predicate : kernel_function -> stmt -> string -> predicate

val term : kernel_function -> stmt -> string -> term

(** Assertions or loop clauses, each with its keyword and semicolon. *)
val code_annotations : kernel_function -> stmt -> string -> code_annotation list

(** Logic definitions and lemmas. Typing them also declares them. *)
val globals : location -> string -> global_annotation list

(** A C type name. *)
val typ : string -> typ
