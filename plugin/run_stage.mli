(** The executor's part of a verification. Its workers are forked before the program is rewritten for the analyses. *)

type t

(** Before these annotations are applied. The runs see none that was inferred: a guess never makes code wrong. *)
val start : Plan.t -> Entry.t list -> t

(** [is_open]: the analyses left something, so a longer search is worth its time. [known] says of a function whether the
    analyses examined it: an exhaustive run that entered another does not count. *)
val finish : t -> is_open:bool -> known:(string -> bool) -> (Run_search.t, string) result option
