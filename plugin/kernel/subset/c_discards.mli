(** Frama-C drops most expressions whose value is unused, and their runtime errors with them. *)

open Cabs

(** The expressions whose value a statement discards. *)
val of_statement : statement -> expression list

(** For a discarded expression that only passes on the values of its parts: those parts. *)
val passed_on : is_void:(specifier * decl_type -> bool) -> expression -> expression list option

(** The statement that gives a statement expression its value. *)
val last_statement : block -> statement option

(** The part whose value it has, inside parentheses, commas and statement expressions. *)
val value : expression -> expression

(** Whether evaluating it may fail, outside the calls and assignments in it. *)
val may_fail : is_void:(specifier * decl_type -> bool) -> expression -> bool

(** A discarded expression in a form that is kept: the initialiser of a variable. *)
val kept : ghost:bool -> expression -> expression

(** What the function makes of a variable that holds the value, which is so computed once. *)
val holding : ghost:bool -> expression -> (expression -> expression) -> expression

(** An operand in a form that no folding removes. *)
val unfoldable : ghost:bool -> expression -> expression

(** The variable that these declare. It would hide one of the user's. *)
val holder : string
