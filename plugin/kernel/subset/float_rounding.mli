(** IEEE 754's rounding to nearest, computed exactly. *)

type format = Single | Double

(** Ties go to even. [None] if the result is infinite. *)
val nearest : format -> Q.t -> float option

(** The exact value of a C floating constant that has no suffix. [None] if it is malformed or far out of range. *)
val of_literal : string -> Q.t option
