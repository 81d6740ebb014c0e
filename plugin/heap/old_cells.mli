(** A caller takes the cells of a new block to have had their values all along, so that no frame need list them. A
    postcondition that reads such a cell in the old state, where ACSL gives it no value, could contradict that. So a
    function that allocates may read the old state only through pointers that it has from the old state. *)

val findings : Cil_types.kernel_function -> Finding.t list
