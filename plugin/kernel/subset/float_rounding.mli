(** IEEE 754's rounding to nearest, computed exactly. *)

type format = Single | Double

(** Ties go to even. [None] if the result is infinite. *)
val nearest : format -> Q.t -> float option

(** A floating constant of C or ACSL, whose value is [digits * 2^twos * 5^fives]. Its suffix is in lower case. *)
type literal = { is_hex : bool; digits : Z.t; twos : int; fives : int; suffix : string }

(** [None] if it is malformed or far out of range. *)
val read : string -> literal option

val value : literal -> Q.t
