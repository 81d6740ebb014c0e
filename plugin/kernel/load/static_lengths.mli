(** A parameter's [static] length binds each call (C17 6.7.6.3p7), whichever declaration of the function states it.
    Frama-C keeps only what the definition says of its parameters. *)

(** Once the units are merged, gives each formal the [static] lengths of all declarations: the greatest constant, and
    every other form. *)
val restore : unit -> unit
