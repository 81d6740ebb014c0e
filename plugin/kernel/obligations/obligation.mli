(** One thing that must be shown of one operation, so that it is defined. *)

open Cil_types

(** The analysis that shows an obligation to hold with no prover. *)
type rule = Types | Points_to | Effects | Definite_assignment

type evidence =
  | Rule of rule
  | Formula of predicate  (** for WP, or Eva, to prove before the statement *)
  | Unstated  (** no formula says it: only Eva's addresses or an exhaustive run can discharge it *)
  | Refused of Finding.t

(** What Eva's addresses are asked about. *)
type subject =
  | Pointer of exp
  | Pointers of exp * exp
  | Call  (** all that the callee may touch *)
  | Statement

type t = {
  kind : Alarm_kind.t;
  stmt : stmt;
  text : string;
  subject : subject;
  evidence : evidence;
}

(** [is_bytewise]: Eva follows the program from an entry point. Otherwise WP proves each function by itself. *)
type context = { kf : kernel_function; is_bytewise : bool }

(** The view of all the loaded code. *)
val whole : context -> Points_to.view

(** The view in which the function's formulas are chosen. *)
val own : context -> Points_to.view

val make : ?subject:subject -> Alarm_kind.t -> stmt -> string -> evidence -> t

(** A formula, or the rule that left nothing of it. *)
val unless_trivial : rule -> predicate -> evidence

val refused : context -> stmt -> why:string -> instead:string -> evidence
val rule_name : rule -> string
val clause : t -> Clause.t

(** States a formula for it before its statement. Nothing later assumes it. *)
val install : kernel_function -> t -> predicate -> code_annotation
