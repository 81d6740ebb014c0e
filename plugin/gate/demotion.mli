(** Keeps WP from assuming the clauses that are open. WP proves each goal from the assertions before it, from the
    callees' contracts and from the lemmas, so one false clause proves all that follows. As ACSL's [check], a clause is
    still a goal and is no longer a hypothesis. *)

open Cil_types

(** Plain data, which may be compared and marshalled. *)
type t

val nothing : t

(** What a proof must do without, given the open clauses of its own function, of each callee, and of the lemmas. *)
val of_open : own:Clause.fact list -> callees:(string * Clause.fact list) list -> lemmas:Clause.fact list -> t

val has_lemmas : t -> bool

(** Before any proof in the worker. *)
val of_lemmas : t -> unit

(** After the function has its guards. *)
val of_function : t -> kernel_function -> unit
