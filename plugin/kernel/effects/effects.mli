(** What code may read, write and free, and whether it may not return. What is not known may do all of that. *)

open Cil_types

type cells = {
  root : Points_to.root;
  typ : typ;  (** at which they are accessed; [void] for any *)
  fields : fieldinfo list;  (** the members that they are known to lie in *)
  offset : offset option;  (** in the variable, if that is named *)
}

type region = Cells of cells | Anything

(** To free a block is to write it. *)
type t = { reads : region list; writes : region list }

val sum : t list -> t
val of_lval : Points_to.view -> kernel_function -> lval -> region list

(** Of a location in ACSL, or a set of them. *)
val of_term : Points_to.view -> ?calls:stmt list -> kernel_function -> term -> region list

(** All that can be reached by moving a pointer that has these targets. *)
val around : Points_to.target list -> region list

(** Of a call, but for the locals of its callees. Inline assembly may do anything. *)
val of_call : Points_to.view -> stmt -> t

(** Of any call of the function, from its body if it has one and else from its contract. *)
val of_function : Points_to.view -> kernel_function -> t

(** Whether one of these may overlap one of those. *)
val any_meet : region list -> region list -> bool

(** Whether the statement's callee may leave through [exit], or spin in a loop that changes nothing. *)
val may_exit : stmt -> bool

(** The same, or it has some loop or recursion. *)
val may_not_return : stmt -> bool

(** What the annotations of the functions that the call runs speak of, though their code may not read it. *)
val claimed_by : Points_to.view -> stmt -> region list

(** Whether the global stands for state inside the library, which no region shows. *)
val is_hidden : varinfo -> bool
