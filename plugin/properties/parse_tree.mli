(** ACSL as it is parsed, before typing. *)

open Logic_ptree

val show : lexpr -> string

(** A copy whose direct subtrees went through the function. *)
val map_children : (lexpr -> lexpr) -> lexpr -> lexpr

(** The tree and all inside it, outermost first. *)
val subtrees : lexpr -> lexpr list

(** Every identifier that stands as a term. *)
val names : lexpr -> string list

(** The same place, with another node. *)
val replace : lexpr -> lexpr_node -> lexpr

(** Refuses anything but an identifier; [what] says which was expected. *)
val identifier : what:string -> lexpr -> string

val integer : lexpr -> int option

(** The arguments of each [keyword(...)] in the list. *)
val clauses : string -> lexpr list -> lexpr list list

(** The argument of the one [keyword(...)] in the list. *)
val only_clause : string -> lexpr list -> lexpr

(** Refuses, by name, an item that is none of these clauses. *)
val allow_only : string list -> lexpr list -> unit
