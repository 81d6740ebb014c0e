(** A parameter's [static] length binds each call (C17 6.7.6.3p7), whichever declaration of the function states it.
    Frama-C keeps only what the definition says of its parameters. *)

(** Before sources are parsed anew. The lengths are then noted as each declaration is typed. *)
val forget : unit -> unit

(** Once the units are merged, gives each formal the [static] lengths of all declarations: the greatest constant, and
    every other form. *)
val restore : unit -> unit
