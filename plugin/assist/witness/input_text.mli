(** Inputs and values as C. *)

(** Assignments that set the parameters and globals up, in an order in which they can run. An array is a compound
    literal of exactly the size that the precondition asks for. What is not named is never read. *)
val assignments : Cil_types.kernel_function -> Given_inputs.t -> (string * string) list

(** Those, and then what each input call and volatile read gave, and the allocations that failed, in order. *)
val all : Cil_types.kernel_function -> Given_inputs.t -> (string * string) list

val constant : Given_inputs.choice -> string
