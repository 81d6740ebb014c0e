(** Expands a pervasive property into goals in the functions that it targets. *)

val expand : name:string -> Meta_syntax.property Declaration.t -> Instance.t list
