(** What a statement does that C may leave undefined, beyond arithmetic, by its syntax and types alone. *)

open Cil_types

type t =
  | Dereference of exp  (** to read, to write or to name a member *)
  | Load_pointer of exp
  | Store of lval * exp option  (** with the value, unless a call gives it *)
  | Difference of exp * exp * exp  (** the whole expression, and its two pointers *)
  | Ordering of exp * exp
  | Equality of exp * exp
  | Call of Compat.call
  | Return of exp option

(** Each once, though a statement may repeat it. *)
val of_stmt : stmt -> t list
