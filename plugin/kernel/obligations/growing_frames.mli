(** WP compares a loop's frame with its function's before it assumes the invariants, so [a[0 .. i - 1]] could be any
    range. Each variable in a range's ends is clamped to the bounds that the invariants give it. Where those hold the
    frame is the same, and WP proves it as it would the user's. *)

val clamp : Cil_types.kernel_function -> unit
