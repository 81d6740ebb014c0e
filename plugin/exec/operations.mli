(** C's operators and conversions on scalars, with their runtime errors. [text] is how the user wrote the operation. *)

open Cil_types

val is_true : Object_type.t -> Datum.scalar -> Number.t
val compare : binop -> Number.t -> Number.t -> Number.t
val convert : Run_state.t -> text:string Lazy.t -> from:Object_type.t -> Object_type.t -> Datum.scalar -> Datum.scalar
val unary : Run_state.t -> text:string Lazy.t -> unop -> Object_type.t -> Datum.scalar -> Datum.scalar

(** On numbers; the type is that of the left operand. *)
val binary : Run_state.t -> text:string Lazy.t -> binop -> Object_type.t -> Number.t -> Number.t -> Number.t

val compare_pointers : Run_state.t -> text:string Lazy.t -> binop -> Datum.scalar -> Datum.scalar -> Number.t

(** In bytes. *)
val distance : Run_state.t -> text:string Lazy.t -> Datum.scalar -> Datum.scalar -> Number.t

(** Whether they lie in one block, or both in none. *)
val are_related : Datum.scalar -> Datum.scalar -> Number.t

(** Whether they are the same pointer. *)
val are_equal : Datum.scalar -> Datum.scalar -> Number.t
