(** The typed terms and predicates that WP would get wrong. *)

(** What is refused in the piece, apart from libc's own text. Nothing is sought inside a refused term. WP reads the
    body of a [definition] once, as a goal: it takes what it does not know there to be false, wherever that is used. *)
val faults : definition:bool -> Walk.piece -> (Cil_types.location * Acsl_wording.fault) list

(** A real, a floating value, or a set of them. *)
val is_real : Cil_types.term -> bool
