(** Inputs and values as C. *)

(** Assignments that set the parameters and globals up, in an order in which they can run. An array is a compound
    literal of exactly the size that the precondition asks for. What is not named is never read. *)
val assignments : Cil_types.kernel_function -> Given_inputs.t -> (string * string) list

(** [None] for what has no short text. *)
val value : Datum.t -> string option
