(** Eva rounds an integer to the nearest [double] where an annotation converts it to a real, which is exact in ACSL
    (2.2.4). So it finds [2^53 + 1] equal to [2^53], and its statuses cannot be relied on where that may happen. *)

open Cil_types

(** Whether an annotation of the function, a callee's contract or a definition that they use converts an integer that
    may pass [2^53]. [is_small] says of a parameter that it does not, on entry. *)
val may_round : is_small:(varinfo -> bool) -> kernel_function -> bool
