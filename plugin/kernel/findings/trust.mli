(** What the proofs of a scope take on trust, and what they skip. *)

open Cil_types

(** Admitted clauses, and annotations that WP makes no goal for. *)
val in_function : kernel_function -> Finding.t list

(** Axioms, global invariants, and those of the logic definitions that are not
    shown to be consistent. *)
val logic : used:logic_info list -> Finding.t list

(** The contracts of callees outside the scope. *)
val callees : kernel_function list -> Finding.t list
