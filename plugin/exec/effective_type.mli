(** C11 6.5p7 and 6.7.3p6: a pointer reaches an object only at a type that agrees with the object's own.

    It is lenient where compilers are. Integers of one size agree, as do all pointers; and an object that is declared
    as characters, or as a union, agrees with every type. *)

open Cil_types

type check = Run_state.t -> Datum.scalar -> unit

(** For the accesses of this lvalue, given its address. [None] if nothing is to be checked. *)
val of_read : text:string Lazy.t -> is_volatile:bool -> lval -> check option

(** After the store. *)
val of_write : text:string Lazy.t -> is_volatile:bool -> lval -> check option

(** Those executions fail in which the bytes hold a member that is defined [const]. *)
val check_const : Run_state.t -> text:string Lazy.t -> Datum.scalar -> size:Number.t -> unit

val is_in_union : offset -> bool
