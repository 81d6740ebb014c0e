(** The [relational] keyword, in RPP's syntax. *)

open Logic_ptree

(** [result] is the name that stands for the call's result in later arguments and in the formula. *)
type call = { callee : string; depth : int; args : lexpr list; result : string; is_repeated : bool }

type t = {
  name : string option;
  text : string;
  binders : quantifiers;
  pure_calls : call list;  (** inner ones first *)
  calls : (string * call) list;  (** of the [\callset], with their identifiers *)
  formula : lexpr;
}

val relations : unit -> t Declaration.t list
