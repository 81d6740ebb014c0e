(** The executor's part of a verification. Its workers are forked before the program is rewritten for the analyses. *)

type t

(** Before these annotations are applied. The runs see none that was inferred: a guess never makes code wrong. *)
val start : Plan.t -> Entry.t list -> t

(** Waits for the cross-check. If one of its runs failed, runs are worth trying on the open goals too. *)
val refuter : t -> Proof_queue.refuter option

(** [is_open]: the analyses left something, so a longer search is worth its time. [known] says of a function whether the
    analyses examined it: an exhaustive run that entered another does not count. *)
val finish : t -> is_open:bool -> known:(string -> bool) -> (Run_result.t, string) result option

(** The whole of a check by runs alone. *)
val alone : Plan.t -> Entry.t list -> (Run_result.t, string) result
