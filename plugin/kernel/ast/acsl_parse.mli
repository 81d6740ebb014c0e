(** Parses and types ACSL text in a scope of the loaded program. Text that is at fault raises [Refusal.Refused] with
    Frama-C's message. *)

open Cil_types

(** A term of these variables alone. *)
val term_over : logic_var list -> string -> term

(** Contract clauses. Only formals and globals are in scope. *)
val contract : kernel_function -> string -> funspec

(** A predicate in the state before the statement, as Frama-C printed it: each variable has the name that the kernel
    gave it, not the source's. *)
val printed_predicate : kernel_function -> stmt -> string -> predicate

(** {2 The steps, for other kinds of text} *)

val parse : 'tree Logic_lexer.parse -> location -> string -> 'tree

(** Parses, and applies [Acsl_syntax]. *)
val expression : location -> string -> Logic_ptree.lexpr

val refuse : Acsl_syntax.refuse

(** Turns a type error into a refusal. *)
val typed : (unit -> 'a) -> 'a

(** The labels [Here] and [Pre]. *)
val here : unit -> Logic_typing.Lenv.t

val typer_at : is_named:(string -> varinfo -> bool) -> kernel_function -> stmt -> Compat.typer
val typer_outside : (string -> varinfo) -> Compat.typer
val is_source_name : string -> varinfo -> bool
val global_variable : string -> varinfo
val behavior_names : kernel_function -> string list

(** The term that the text makes of up to three integers, which it names [x], [y] and [z]. *)
val of_integers : string -> Cil_types.term list -> Cil_types.term
