(** Further guesses at a loop's invariants, for when the usual ones fall short: linear equations among any number of
    cursors, and facts that hold only after the first turn, in one mode, or while a flag has some value. *)

val invariants : Turn.t -> Sym.t list
