(** Why3's integers, as a task has them. *)

open Why3.Term

type t

(** Raises [Not_found] if the task has none. *)
val of_task : Why3.Task.task -> t

val constant : Z.t -> term
val of_int : int -> term
val add : t -> term -> term -> term
val multiply : t -> term -> term -> term
val le : t -> term -> term -> term
val lt : t -> term -> term -> term

(** The name of a function of Why3's or WP's library, as ["infix +"] or ["land"], with its arguments. WP gives a prefix
    to each name of the user's. *)
val application : term -> (string * term list) option

(** Whether the term applies a function of Why3's ComputerDivision, whose names EuclideanDivision shares. *)
val truncates : term -> bool

val literal : term -> Z.t option
