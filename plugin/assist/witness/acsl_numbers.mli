(** ACSL's exact arithmetic. Each function raises [Datum.Unsupported] where ACSL leaves the result open. *)

open Cil_types

val of_literal : logic_real -> Q.t

(** A size, a character, an enumerator or a truth value. *)
val constant : term -> Datum.t

val unary : unop -> Datum.t -> Datum.t
val binary : binop -> Datum.t -> Datum.t -> Datum.t
val coerce : logic_type -> Datum.t -> Datum.t
val builtin : string -> Datum.t list -> Datum.t

(** The user may give a function of their own the name of one of libc's. *)
val is_of_libc : logic_info -> bool
