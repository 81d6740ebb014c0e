(** Whether an address means the same wherever the function can use it. *)

open Cil_types

type t

val of_function : kernel_function -> t

(** All that the lvalue's address depends on is never written, or is a variable that gets one value once. *)
val has_address : t -> term_lval -> bool

(** For a variable that no pointer reaches. A formal is set by the call. *)
val is_set_once : kernel_function -> varinfo -> bool

val may_repeat : stmt -> bool

(** Whether the statement may change where the lvalue lies. *)
val is_moved_by : kernel_function -> stmt -> term_lval -> bool
