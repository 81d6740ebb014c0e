(** Truths about bit operations, conversions, quotients and products, in linear arithmetic. They hold for all
    integers. *)

module type ALGEBRA = sig
  type term
  type prop

  val constant : Z.t -> term
  val literal : term -> Z.t option
  val add : term -> term -> term
  val multiply : term -> term -> term
  val le : term -> term -> prop
  val equal : term -> term -> prop
  val all : prop list -> prop
  val implies : prop -> prop -> prop
  val negate : prop -> prop

  (** Rounds down; the divisor is positive. *)
  val quotient : term -> Z.t -> term

  (** In two's complement, as is [bit]. *)
  val bitwise_and : term -> term -> term

  val bit : term -> int -> prop
end

type 'term operation =
  | And of 'term * 'term
  | Or of 'term * 'term
  | Xor of 'term * 'term
  | Not of 'term
  | Shift_left of 'term * 'term
  | Shift_right of 'term * 'term
  | Wrap of { signed : bool; bits : int; operand : 'term }
  | Product of 'term * 'term
  | Quotient of 'term * 'term  (** as in C *)
  | Remainder of 'term * 'term

module Make (A : ALGEBRA) : sig
  (** About the operation's result. Operands are looked at above and below each of the [cuts], and beside their
      [bounds], which need not be true ones. *)
  val linear : cuts:int list -> bounds:(A.term -> Z.t list) -> A.term operation -> A.term -> A.prop list

  (** Products with a common factor are ordered as their other factors are. *)
  val ordered : factor:A.term -> A.term -> A.term -> A.prop list

  (** About each of the result's low bits. *)
  val bitwise : width:int -> A.term operation -> A.term -> A.prop list

  (** How a number's bits show its range. *)
  val ranges : width:int -> A.term -> A.prop list

  val equality : width:int -> A.term -> A.term -> A.prop

  (** [holds] says that the first number has the bit that the second counts. *)
  val bit_value : A.term -> A.term -> holds:A.prop -> A.prop list

  val bit_test : width:int -> A.term -> A.term -> holds:A.prop -> A.prop list
end
