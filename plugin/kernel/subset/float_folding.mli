(** WP's simplifier truncates a constant through OCaml's 63-bit integers, and rounds one to [float] by way of
    [double]. Loading this module replaces those rules with exact ones. *)
