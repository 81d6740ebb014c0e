(** WP makes a hypothesis of each value in an initialiser, at a cost that grows with the square of their number. *)

(** Hides the largest initialisers from WP while it translates the function. Of a constant array of integers, the
    function then assumes only the least and the greatest value, and the cells whose index it or its contract writes
    as a number. *)
val summarised : Cil_types.kernel_function -> (unit -> 'a) -> 'a
