(** What a function may do with an address that it is given. *)

open Cil_types

(** It, or a callee, may return a pointer or leave one in memory. *)
val may_let_out : kernel_function -> bool

(** Unless false, the address that this direct call is given is gone when it returns. *)
val may_outlast : stmt -> bool

(** Whether the direct call may write through the argument, which is one of its own. *)
val may_write : stmt -> exp -> bool
