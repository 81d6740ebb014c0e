(** What differs between Frama-C releases, for the code that only proposes. *)

(** Saves the loaded project to a file that [frama-c -load] reads. *)
val save : string -> unit

val as_const : Cil_types.typ -> Cil_types.typ
val gives_counterexamples : bool

(** Asks WP to track inputs in the goals generated from now on, and adds that file to Why3's configuration. *)
val enable_probes : why3_config:string -> unit
