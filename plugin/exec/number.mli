(** A mathematical integer that may depend on the inputs of a run. Operations on constants give constants, so a concrete
    run is the special case with no input. A condition is 0 or 1. *)

type t = private Const of Z.t | Node of node

(** Its value lies from [low] to [high], and differs from each by a multiple of [step]. *)
and node = private { id : int; op : op; low : Z.t; high : Z.t; step : Z.t; cases : int }

and op = private
  | Input
  | Binary of binary * t * t
  | Wrap of t  (** modulo the size of the node's range, which is that of an integer type *)
  | Narrow of t
  | Not of t
  | Choose of t * t * t

and binary = Add | Sub | Mul | Quot | Rem | Left | Right | And | Or | Xor | Less | Equal | Both | Either

val of_z : Z.t -> t
val of_int : int -> t
val zero : t
val one : t
val of_bool : bool -> t

(** A new unknown. *)
val input : low:Z.t -> high:Z.t -> t

val low : t -> Z.t
val high : t -> Z.t
val constant : t -> Z.t option

(** The same term. *)
val same : t -> t -> bool

val is_true : t -> bool
val is_false : t -> bool

(** How many terms were built so far. *)
val count : unit -> int

(** {2 Arithmetic} *)

val add : t -> t -> t
val sub : t -> t -> t
val mul : t -> t -> t

(** As C's [/] and [%]. With a zero divisor the result is arbitrary. *)
val quot : t -> t -> t

val rem : t -> t -> t

(** The count must be small and not negative. *)
val shift_left : t -> t -> t

val shift_right : t -> t -> t
val logand : t -> t -> t
val logor : t -> t -> t
val logxor : t -> t -> t
val wrap : signed:bool -> bits:int -> t -> t

(** For a value that has been checked to lie in this range. On the executions that failed the check it is arbitrary. *)
val narrow : low:Z.t -> high:Z.t -> t -> t

(** {2 Conditions} *)

val less : t -> t -> t
val at_most : t -> t -> t
val equal : t -> t -> t
val between : low:Z.t -> high:Z.t -> t -> t
val nonzero : t -> t
val not_ : t -> t
val both : t -> t -> t
val either : t -> t -> t
val implies : t -> t -> t
val all : t list -> t
val any : t list -> t
val choose : t -> t -> t -> t

(** {2 Values} *)

(** Each value with its condition, for a term that only chooses among a few constants. *)
val cases : t -> (t * Z.t) list option

(** Those from [low] to [high] that it may have, unless there are more than [most]. *)
val candidates : t -> low:Z.t -> high:Z.t -> most:int -> Z.t list option

val operands : node -> t list

(** Under these values of the inputs. Applied to them alone, it shares its work among the terms. *)
val evaluate : (node -> Z.t) -> t -> Z.t
