(** Where each pointer of one function may come from, in any order of its statements. All the objects of one structure
    type share their members, and all pointers that are reached through a pointer share one place. The answers only
    choose which guards to state; WP decides them. *)

open Cil_types

type origin =
  | Part of term_lval  (** a member, or an array inside a larger object *)
  | Local of varinfo  (** a local or a formal of the function *)
  | Constant of varinfo  (** a variable, in a part that is defined [const] *)
  | Literal of string  (** a name for one occurrence *)
  | Argument of varinfo  (** the first value of a formal *)
  | Elsewhere

type fact = {
  origin : origin;
  moved : bool;  (** by arithmetic *)
  indirect : bool;  (** it came through memory or a contract, and not only through plain variables *)
  unbounded : bool;  (** it is not the address of a part, taken here and passed on through plain variables *)
}

type t

val of_function : kernel_function -> t

(** Of a pointer, or of a set of them. *)
val facts : t -> term -> fact list

(** A pointer variable that only its own name can change. *)
val is_plain : varinfo -> bool

type root = Born of term_lval | Held of varinfo | Other

(** What is left without casts and arithmetic: the address of a part, a plain variable, or something else. *)
val root : term -> root

(** The statements that take the address of the part; [None] is the function's entry. *)
val births : t -> term_lval -> stmt option list

val same_part : term_lval -> term_lval -> bool

(** Each lvalue that the statement writes, with its value if that is an expression. *)
val writes : stmt -> (lval * exp option) list

(** What the callee's [assigns] clauses list, in the caller's terms. [None] when it may write anywhere. *)
val frame : stmt -> term list option

val takes_own_address : kernel_function -> bool

(** The global variables that may come to hold the address of a local. *)
val kept_in : t -> term list

(** What these answers take from the bodies of callees, for the key of a proof. *)
val describe : kernel_function -> string list
