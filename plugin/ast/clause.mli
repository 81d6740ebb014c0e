(** Properties, described in the user's terms. *)

open Cil_types

type t = {
  kind : string;  (** [ensures], [guard], [loop_invariant] and so on *)
  text : string;
  label : string option;
  loc : location;
  stmt : stmt option;
  behavior : string option;
  callee : string option;
  alarm : string option;  (** a guard's kind of runtime error *)
}

val emitter : Emitter.t
val describe : Property.t -> t

(** [function:kind:digest]: the same wherever the same clause stands at the
    same statement, whichever analysis reports it. *)
val marker : owner:string -> t -> string

val fields : owner:string -> t -> (string * Wire.t) list

(** What a generated or injected clause is known by. Identifiers are used
    rather than ACSL names, which a user could imitate. *)
type handle =
  | Predicate of identified_predicate
  | Annotation of code_annotation
  | Location of identified_term
  | Of_contract of kernel_function * string * string list  (** a kind, with its behaviors, for clauses with no identifier *)

val redescribe : handle -> (t -> t) -> unit

(** Adds an assertion of the given kind before the statement. *)
val assert_as :
  kind:string -> text:string -> ?loc:location -> ?label:string ->
  predicate_kind -> kernel_function -> stmt -> predicate -> unit

(** Every property of the function's contract and body. *)
val of_function : kernel_function -> Property.t list
