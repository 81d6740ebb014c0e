(** The parser drops a pragma between braces. [pack] holds there all the same, and for the rest of the unit. *)

(** Notes the pragmas that the parser kept. *)
val note : Cabs.file -> unit

(** Finds the others in the preprocessor's output, once all units are parsed. *)
val index : unit -> unit

(** Each [pack] among those, and each unlisted one inside these functions. *)
val refusals : Cil_types.kernel_function list -> C_refusals.refusal list
