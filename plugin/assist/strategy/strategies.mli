(** What to try on a goal that the provers do not prove at once, likeliest first. The name of a strategy is enough to
    find it again for the same goal. *)

type t = { name : string; rules : (Sequent.t -> Rules.t) list }

(** With [plain], none that adds facts of ours. With [has_model], only those that add what the provers lacked. *)
val for_goal : plain:bool -> has_model:bool -> Sequent.t -> t list
