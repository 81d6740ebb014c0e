(** The values of ACSL's terms, and its arithmetic. What is not computed exactly raises [Datum.Unsupported]. *)

open Cil_types

(** A truth value is an integer. [Real] and [Float] never depend on an unknown. *)
type t = Int of Number.t | Real of Q.t | Float of float | Pointer of Datum.scalar | Composite of (int * Datum.cell) list

val to_int : t -> Number.t
val to_pointer : t -> Datum.scalar
val is_true : t -> Number.t
val of_datum : typ -> Datum.t -> t
val of_literal : logic_real -> t
val constant : term -> t
val choose : Number.t -> t -> t -> t
val unary : unop -> t -> t

(** [needs] hears of each condition without which the result has no known value. *)
val binary : needs:(Number.t -> unit) -> binop -> t -> t -> t

val coerce : logic_type -> t -> t
val builtin : string -> t list -> t
val is_of_libc : logic_info -> bool
