(** Whether Eva's addresses keep a pointer inside each member or row that it may have been taken from. *)

open Cil_types

(** The calls that lead to a statement, innermost first, and Eva's state before it. *)
type state = stmt list * Eva.Results.request

val states : stmt -> state list

(** The values of an integer expression. *)
val integer : Eva.Results.request -> exp -> Ival.t

val is_entered : kernel_function -> bool

(** The objects that the pointer may lead into, with the offsets in bytes. [None] if Eva does not know. *)
val places : Eva.Results.request -> exp -> (Base.t * Ival.t) list option

val access_stays : kernel_function -> state -> exp -> bool
val are_in_one_array : kernel_function -> state -> exp -> exp -> bool

(** For all that the precondition of the callee makes valid. *)
val call_stays : kernel_function -> state -> stmt -> bool
