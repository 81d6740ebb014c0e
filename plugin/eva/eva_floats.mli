(** What Eva shows of a function that computes with floating point, where the provers do badly. It counts only if Eva's
    start covers the whole precondition: no pointer comes in, and each callee is taken by its contract. *)

type t

(** In a worker, before any guard is added: Eva would assume those. *)
val ask : Cil_types.kernel_function -> t

val settles : t -> owner:string -> Clause.t -> bool
