(** When zeros may be stored into part of a cell, at a place or for a length that is not known, Eva on Frama-C 25 takes
    the whole cell to be zero or unchanged. *)

(** Makes each cell that such a store of these functions may cut unknown. *)
val forget_cut_cells : Cil_types.kernel_function list -> unit
