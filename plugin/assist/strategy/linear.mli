(** Integer terms as sums of multiples. *)

open Why3.Term

type t

val of_term : term -> t
val to_term : Integers.t -> t -> term
val of_int : int -> t
val add : t -> t -> t
val subtract : t -> t -> t
val scale : Z.t -> t -> t
val constant : t -> Z.t option
val equal : t -> t -> bool

(** The variable's coefficient, if that is 1 or -1 and it occurs nowhere else. *)
val unit_coefficient : vsymbol -> t -> Z.t option

(** The value of the variable for which the first sum equals the second. *)
val solve : vsymbol -> t -> t -> t option

(** An address as a pointer and a number of cells past it. *)
val of_address : term -> term * t
