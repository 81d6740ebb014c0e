(** Reading and building untyped C expressions. *)

open Cabs

(** Without outer parentheses. *)
val bare : expression -> expression

(** The operands that it may evaluate. The statements of a statement expression are not among them. *)
val operands : expression -> expression list

val initial_values : init_expression -> expression list

(** Whether the test holds of the expression, or of one that it may evaluate. *)
val exists : (expression -> bool) -> expression -> bool

(** An assignment, an increment, or a statement expression, which may hold either. *)
val is_write : expression -> bool

val is_call : expression -> bool
val has_effect : expression -> bool

(** An indirection or a subscript. *)
val is_access : expression -> bool

(** The operator of a compound assignment. *)
val assigned_operator : binary_operator -> binary_operator option

val show : expression -> string

(** The runs of letters, digits and underscores in a text. *)
val identifiers : string -> string list

(** {2 New nodes, at the place of [like]} *)

val make : like:expression -> cabsexp -> expression
val number : like:expression -> string -> expression
val cast : typeSpecifier list -> expression -> expression
val block : statement list -> block

(** What is evaluated to find where an lvalue lies. *)
val address_operands : expression -> expression list
val declares_function : decl_type -> bool

(** A declarator's attributes, and its lists of parameters from the outermost in. *)
val spine : decl_type -> attribute list * single_name list list

(** The declarator adds no pointer, array or function. *)
val is_name : Cabs.decl_type -> bool

(** What the statements, at any depth, give to the function. *)
val in_statements : (Cabs.raw_statement -> 'a list) -> Cabs.statement list -> 'a list

(** Those outside libc. *)
val users_definitions : Cabs.file -> Cabs.definition list

(** A compound literal. *)
val is_literal : expression -> bool

(** It is this identifier, with no parentheses. *)
val is_variable : string -> expression -> bool

(** The block, which is not empty, as a statement. *)
val nested : block -> statement

(** A visitor that hands each node to these, outermost first, and changes nothing. *)
val reader :
  ?statement:(statement -> unit) ->
  ?expression:(expression -> unit) ->
  ?definition:(definition -> unit) ->
  ?specifier:(specifier -> unit) ->
  ?init:(init_expression -> unit) ->
  unit ->
  Cabsvisit.cabsVisitor

(** Whether Frama-C evaluates it in statements of its own. *)
val needs_statement : expression -> bool
