(** Chooses the globals that WP sees. It makes a hypothesis of each value in an initialiser, at a cost that grows with
    the square of their number. *)

(** Those that the function uses, but for the largest tables, and for arrays of numbers that only initialisers lead to
    if there is much of them. A large table keeps the cells whose index the function writes as a number. *)
val choose : Cil_types.kernel_function -> Visible_globals.choice
