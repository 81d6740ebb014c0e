(** Looks for the settings with which Eva leaves least open. Any of them is sound, so the choice is not trusted. *)

type found = { best : (Program_run.t, string) result; was_cut_short : bool  (** some run failed or ran out of time *) }

(** Settings that the caller gave are used as they are. *)
val search : Plan.eva -> entry:Cil_types.kernel_function -> found
