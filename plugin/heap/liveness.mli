(** Gives [\freeable], [\fresh] and [\allocable] their meaning in the model of the heap, and makes validity need a
    living block. *)

(** [owner] is the function whose [\result] the formulas may name. Where no block is made or freed, WP's own table
    holds just the living ones, and [heap_changes] is false. *)
val rewriter : heap_changes:bool -> owner:Cil_types.kernel_function option -> Cil.cilVisitor

(** The array with no length that ends a structure, and the type of its cells. *)
val flexible_member : Cil_types.typ -> (Cil_types.fieldinfo * Cil_types.typ) option
