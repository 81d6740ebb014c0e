(** Where a path enters a block, WP assumes that the block's locals were never written. On a path that has been in the
    block before, with no loop's head in between, that is a contradiction, from which all follows. *)

(** The places at which a jump lets a path enter a block with locals for the second time. *)
val refusals : Cil_types.kernel_function -> C_refusals.refusal list
