(** The fingerprints and callees of every function, and the order in which to prove them. *)

type function_ = {
  name : string;
  own : string;  (** the fingerprint of its text, without its callees' contracts *)
  contract : string;
  whole : string;
  has_body : bool;
  has_contract : bool;
  is_ghost : bool;
  callees : string list;
}

type t = { theory : string; functions : function_ list; groups : string list list  (** callees first *) }

val compute : unit -> t
