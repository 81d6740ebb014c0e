(** The typed code of each operand that C evaluates in no set order, found by the places of its expressions. *)

open Cil_types

type t = {
  statements : stmt list;  (** those that lie wholly in it *)
  calls : stmt list;  (** whatever their results are stored in *)
  values : (stmt * exp) list;
  rank : stmt -> int;  (** in Frama-C's order *)
}

(** [around] are the expressions that hold the whole operation, and are made from it. *)
type operation = { source : C_order.operation; operands : t list; around : (stmt * exp) list }

(** The kernel's own variables hold the values of operands. *)
val is_intermediate : varinfo -> bool

val of_function : kernel_function -> operation list

(** An operand may not return, and so hide the fault of one that Frama-C puts after it. This gives each statement that
    may not return with an expression to evaluate before it too, and the statement of that expression. *)
val to_evaluate_early : ?only_exits:bool -> t list -> (stmt * (stmt * exp)) list

(** Whether one may exit or jump away before a part of another that may fail and cannot be evaluated early. *)
val may_hide_a_fault : t list -> bool
