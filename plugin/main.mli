(** Starts serving when Frama-C has loaded its plug-ins. *)
