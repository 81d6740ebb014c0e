(** IEEE 754 numbers of 4 and 8 bytes, held as their bits. They are computed only where they are constants, or a choice
    among a few. *)

val to_bits : size:int -> float -> Number.t
val of_bits : size:int -> Z.t -> float

(** Rounded once. *)
val of_integer : size:int -> Z.t -> Number.t

(** Applies the function to each value that the term may have. Raises [Datum.Unsupported] if there are many. *)
val by_cases : Number.t -> (Z.t -> Number.t) -> Number.t

val map : size:int -> Number.t -> (float -> Number.t) -> Number.t
val is_finite : size:int -> Number.t -> Number.t
