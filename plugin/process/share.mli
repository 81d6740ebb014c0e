(** The functions and lemmas that one shard proves. Every shard computes the same division. *)

open Cil_types

type t

val of_plan : Plan.t -> kernel_function list -> t

(** A name that no function has. *)
val of_lemma : string -> string

val has : t -> string -> bool

(** In a gate a shard also proves, and does not report, the lemmas and contracts that its own proofs assume. *)
val proves : t -> string -> bool

(** [None] when the work is not divided. *)
val names : t -> string list option

(** For work that is not divided further: the first shard has it. *)
val has_the_rest : t -> bool
