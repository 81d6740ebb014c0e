(** The one way to search or rewrite a piece of the AST. Lists are in source order, outermost first. *)

open Cil_types

(** Something to walk over. *)
type piece = Cil.cilVisitor -> unit

val exp : exp -> piece

(** What is evaluated to find where the lvalue lies. *)
val address : lval -> piece

val stmt : stmt -> piece

(** The statement's own instruction or test, and no statement inside it. *)
val own : stmt -> piece

val body : kernel_function -> piece
val term : term -> piece
val predicate : predicate -> piece
val assigns : assigns -> piece
val annotation : code_annotation -> piece

(** Those that stand at the statement. *)
val annotations : stmt -> piece

val global_annotations : global_annotation list -> piece
val definitions : logic_info list -> piece
val spec : funspec -> piece
val contract : kernel_function -> piece
val all : piece list -> piece
val statements : piece -> stmt list

(** Those around each statement of the function as it is now, innermost first. After any change, the kernel's own
    table reads the whole program again. *)
val enclosing_blocks : kernel_function -> stmt -> block list

(** Without the operands of [sizeof] and [alignof]. *)
val evaluated : ?innermost_first:bool -> piece -> exp list

val expressions : piece -> exp list
val lvalues : piece -> lval list
val variables : piece -> varinfo list

(** The members that code, initialisers and annotations name. *)
val fields : piece -> fieldinfo list

val terms : piece -> term list
val predicates : piece -> predicate list
val labels : piece -> logic_label list

(** The C variables that annotations name. *)
val logic_variables : piece -> varinfo list

(** Replaces what a function answers for, and looks no further inside it. A C variable is replaced in code and in
    annotations. The [\let] definitions are copied, as the original shares them. *)
val rewriter :
  ?exp:(exp -> exp option) ->
  ?term:(term -> term option) ->
  ?label:(logic_label -> logic_label) ->
  ?variable:(varinfo -> varinfo option) ->
  unit ->
  Cil.cilVisitor

(** Changes each node after those inside it. It too copies the [\let] definitions. *)
val bottom_up :
  ?exp:(exp -> exp) -> ?term:(term -> term) -> ?predicate:(predicate -> predicate) -> unit -> Cil.cilVisitor

(** Each use of a logic function or predicate, with its labels. *)
val applications : piece -> (logic_info * logic_label list) list

(** The expressions of an initialiser. *)
val initial_values : init -> exp list

(** The action of a visitor that only reads. *)
val noting : ('node -> unit) -> 'node -> 'result Cil.visitAction
