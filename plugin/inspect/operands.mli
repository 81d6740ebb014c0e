(** The C expressions of a statement, a clause or a caller's text. *)

open Cil_types

(** What the statement itself evaluates, without the statements in its body. *)
val of_stmt : stmt -> exp list

(** The cell that the statement assigns. *)
val target : stmt -> lval option

(** The variables and cells that these read, each once, innermost first. *)
val reads : exp list -> exp list

(** The variables and cells of a property that C can name. *)
val of_property : Property.t -> exp list

(** The same for the text of a predicate; none when it does not parse there. *)
val of_predicate_text : kernel_function -> stmt -> string -> exp list

(** A C expression with no side effect, in the scope of the statement. *)
val parse : kernel_function -> stmt -> string -> exp

(** Frama-C introduced the variable. *)
val is_temporary : varinfo -> bool

val of_lval : lval -> exp
