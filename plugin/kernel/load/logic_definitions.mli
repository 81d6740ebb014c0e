(** Repairs the user's logic definitions, where the analyses would misread them. *)

(** The kernel leaves an integer as the body of a logic function whose result is [real]. The analyses then compute with
    it as an integer, so that [one / two] is 0. This converts each such body (ACSL 2.2.4). *)
val convert_results : unit -> unit

(** WP lets an inductive predicate depend on memory only at the labels where a case reads it, though another case may
    pass one label on as another. This gives the first case a true premise that reads all of it at each label. *)
val read_at_every_label : unit -> unit
