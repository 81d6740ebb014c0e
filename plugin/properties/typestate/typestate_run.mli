(** Follows every object through the whole program, with Eva. The states live
    in a table beside the objects, under their addresses, so no copy or write
    of an object changes one and the program's types stay as they are. *)

(** In a worker. *)
val check : Plan.tuning -> entry:Cil_types.kernel_function -> Machine.t -> Outcome.t
