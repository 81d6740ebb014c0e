(** Looks for failing runs of the program as it was written: from each function to cross-check a pass, and from the
    entry point at the level [program]. It reads nothing of what the analyses found. *)

type t = {
  failures : Failing_run.t list;
  runs : (string * int) list;  (** how many met the precondition of each function *)
  exhausted : string list option;  (** if every execution was followed to its end: the functions that one may call *)
  explored : string option;  (** how far a search that was cut went *)
}

(** Whether a longer search could add nothing to the verdict. *)
val is_settled : Plan.t -> t -> bool

(** Concrete runs, in a worker. The functions whose precondition was [inferred] get well-formed pointers. *)
val briefly : Plan.t -> inferred:string list -> t

(** For the level [program], in a worker: longer runs, and symbolic ones. *)
val thoroughly : Plan.t -> t
