(** Properties, described in the user's terms. *)

open Cil_types

(** What its kind does not tell apart. *)
type form =
  | Never_exits  (** [exits \false] *)
  | Frees  (** the postcondition that stands for a [frees] clause *)
  | Freeable  (** it says that a block may be freed *)

(** A clause as plain data, which can leave a worker. *)
type fact = {
  marker : string;
  kind : Clause_kind.t;
  text : string;
  label : string option;
  place : Place.t option;
  stmt_id : int option;
  behavior : string option;
  callee : string option;
  alarm : Alarm_kind.t option;
  form : form option;
}

type t = {
  kind : Clause_kind.t;
  text : string;
  label : string option;
  loc : location;
  stmt : stmt option;
  behavior : string option;
  callee : string option;
  alarm : Alarm_kind.t option;  (** a guard's kind of runtime error *)
  form : form option;
}

val emitter : Emitter.t

(** One that has only a kind, a text and a place. *)
val plain : Clause_kind.t -> string -> location -> t

val describe : Property.t -> t

(** [function:kind:digest]: the same wherever the same clause stands at the
    same statement, whichever analysis reports it. *)
val marker : owner:string -> t -> string

val fact : owner:string -> t -> fact

(** What a generated or injected clause is known by. Identifiers are used
    rather than ACSL names, which a user could imitate. *)
type handle =
  | Predicate of identified_predicate
  | Annotation of code_annotation
  | Location of identified_term
  | Of_contract of kernel_function * Clause_kind.t * string list
  (** a kind, with its behaviors, for clauses with no identifier *)

val redescribe : handle -> (t -> t) -> unit

(** Adds an annotation of ours to the statement. *)
val add : ?describe:(t -> t) -> kernel_function -> stmt -> code_annotation_node -> code_annotation

(** It is no guard, and [add] did not make it. *)
val is_written : code_annotation -> bool

(** Lets WP assume a fact before the statement. *)
val admit : kernel_function -> stmt -> predicate -> unit

(** Adds an assertion of the given kind before the statement. *)
val assert_as :
  kind:Clause_kind.t ->
  text:string ->
  ?loc:location ->
  ?label:string ->
  ?alarm:Alarm_kind.t ->
  predicate_kind ->
  kernel_function ->
  stmt ->
  predicate ->
  unit

(** Every property of the function's contract and body. *)
val of_function : kernel_function -> Property.t list
