(** The user's clauses, made recognisable in E-ACSL's output. *)

(** Names each clause that E-ACSL might check by a tag, and removes the ACSL
    extensions, which a plain Frama-C could not print. Describes every clause,
    as [{tag?, kind, function?, place?, label?, text}]. *)
val tag_all : kernel_functions:Cil_types.kernel_function list -> Wire.t
