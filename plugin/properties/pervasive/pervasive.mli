(** Expands a pervasive property into goals in the functions that it targets. *)

val expand : name:string -> Meta_syntax.property Declaration.t -> Instance.t list

(** For [proof:axiom]: makes it a hypothesis of its targets, with no goal. *)
val assume : Meta_syntax.property Declaration.t -> unit
