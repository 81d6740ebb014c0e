(** Symbols that WP gives only by axioms, defined in the prover's own arithmetic. *)

type rule = {
  symbol : string;  (** in its Why3 theory *)
  arity : int;
  name : string;  (** in SMT-LIB *)
  definition : string;  (** SMT-LIB commands that define [name] *)
}

val division : rule list
val wrapping : rule list
val shifts : rule list

(** All of them, as part of a Why3 driver. *)
val driver_text : string
