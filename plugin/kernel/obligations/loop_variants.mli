(** WP states a variant's decrease as [v < \at(v, head)], and reads a [Here] or [LoopCurrent] inside [v] at the end of
    the turn on both sides. Each use of a definition that reads memory has such a label. This restates [v] so that
    each side reads one state. *)

val restate : Cil_types.kernel_function -> unit
