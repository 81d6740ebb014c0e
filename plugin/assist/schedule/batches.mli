(** Sizes work, and cuts it into batches. *)

(** Consecutive runs of that many items; the last may be shorter. *)
val chunks : int -> 'a list -> 'a list list

(** In those that are the user's code. *)
val count_statements : Cil_types.kernel_function list -> int
