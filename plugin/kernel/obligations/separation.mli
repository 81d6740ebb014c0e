(** WP decides [\separated] on two addresses in one variable by comparing their paths step by step. The paths get out of
    step when the address of a whole structure or array is shifted, and it then proves [\separated(&s + 0, &s.f)]. This
    hides the path of each such pointer, so that WP compares the addresses themselves. It does the same for the frames
    of callees, and keeps in memory each variable that [\separated] may speak of. *)

val restate : Cil_types.kernel_function -> unit
val restate_lemmas : unit -> unit

(** The expression shifts the address of a whole structure or array. *)
val shifts_whole : Cil_types.exp -> bool
