(** Restates [\sum], [\product], [\numof], [\min] and [\max] of a [\lambda], which WP lacks, as recursive logic
    functions. Those whose terms differ only in what does not depend on the index share a function. What cannot be
    restated stays, and is refused. *)

(** The same pass applies [Set_values]. *)
val restate_all : unit -> unit
