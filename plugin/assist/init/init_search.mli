(** Chooses which functions to guess lemmas on initialisation for, and in which order. [Init_proofs] keeps a guess only
    if WP proves it. *)

(** Before the function's goals are generated. A function whose text settles its reads costs nothing. *)
val run : Init_proofs.bench Lazy.t -> Cil_types.kernel_function -> unit
