(** Eva rounds an integer to the nearest [double] where an annotation converts it to a real, which is exact in ACSL
    (2.2.4). So it finds [2^53 + 1] equal to [2^53], and its statuses cannot be relied on where that may happen. *)

open Cil_types

(** After a run of Eva that entered the function: whether one of its annotations, the contract of a callee that Eva did
    not enter, or a definition that they use converts an integer that may pass [2^53]. *)
val may_round : kernel_function -> bool
