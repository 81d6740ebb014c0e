(** Carries formulas across a call. *)

(** A formula on the callee's initial state, in the caller's terms. *)
val to_caller : Run_log.site -> Sym.t -> Sym.t

(** A guess at the callee's way to say the caller's formula; [None] when it
    speaks of what the callee cannot name. Reads of [Sym.now] stay so, and all
    others become initial. *)
val to_callee : Run_log.site -> Sym.t -> Sym.t option

(** The route after the call, by the callee's contract. The result is left in [Sym.Returned]. *)
val perform : Run_log.setting -> Run_log.site -> Route.route
