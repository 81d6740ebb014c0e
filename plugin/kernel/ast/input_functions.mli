(** The functions with no body by which a harness takes its inputs, as other verifiers name them. *)

type role =
  | Any_value  (** gives any value of its type *)
  | Assumption  (** ends the runs in which its argument is false *)
  | Failure  (** must not be called *)

(** [None] also for one that has a body, or had a contract when this was first asked. *)
val role : Cil_types.kernel_function -> role option
