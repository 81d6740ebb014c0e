(** Where a pointer may point: the one alias analysis. It follows {!Pointer_graph} backwards on demand, and matches
    each return with its call. What it cannot follow is [Outside], which may be any object that has an address. *)

open Cil_types

type view =
  | Within of kernel_function  (** during one call of it, of which all that was there before is [Outside] *)
  | Loaded  (** over all the loaded code. A pointer that is read at another type than it was written has no target *)
  | Bytewise  (** the same, with such pointers too, as Eva follows them *)

type root =
  | Variable of varinfo
  | Literal of string
  | Allocated of stmt list  (** by an allocator, under these calls, innermost first *)
  | Address  (** made from an integer *)
  | Outside of Pointer_graph.holder option  (** what the holder had at first, or what a bodiless function gave *)

type part = { lval : term_lval; owner : kernel_function option; site : stmt option; calls : stmt list }
(** The member or row whose address was taken, in the terms of the function that took it, and under which calls. *)

type target = {
  root : root;
  cell : typ;  (** of what lies there; [void] if nothing says *)
  part : part option;
  unions : fieldinfo list;  (** the members of unions that it lies in *)
  is_constant : bool;  (** defined [const] *)
  alignment : int;  (** that the address is sure to have, in bytes *)
  is_moved : bool;  (** by arithmetic, since the address was taken *)
  is_in_moved : bool;  (** it was taken from a cell that may lie outside its array *)
  is_indirect : bool;  (** it went through memory, a call or a contract *)
  is_retyped : bool;  (** a cast has changed what its part is, or how much of it one access takes *)
  cast_by : kernel_function option;  (** the function that first cast it to another type *)
}

val of_term : view -> ?calls:stmt list -> kernel_function -> term -> target list
(** For a pointer, or a set of pointers, in the function [owner]. [calls] lead to it, innermost first. *)

val of_exp : view -> ?calls:stmt list -> kernel_function -> exp -> target list
val of_holder : view -> Pointer_graph.holder -> target list

val block_alignment : unit -> int
(** That of a block from an allocator, in bytes. *)

val first_member : typ -> typ -> typ option
val same_root : root -> root -> bool

val is_literal : root -> bool
(** One generation of Frama-C makes a variable of each string literal. *)

val part_addressed : term -> (term_lval * bool) option
(** The member or row that an address is taken from, and whether an index moves it from the start. *)

val forget : unit -> unit
(** After the code or the contracts have changed. *)
