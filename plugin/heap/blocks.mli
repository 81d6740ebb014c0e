(** The model of the heap, as ACSL formulas over WP's addresses. Each block has a base of its own for ever, and WP's
    table of sizes holds every block that will ever be. Two ghost clocks say which of them are alive: bases are given
    in rising order, and a block is born once [births] reaches its base, and dead once [deaths] reaches its time of
    death. Variables and literals have small bases, and are always alive. *)

open Cil_types

(** The clocks, as locations of a frame. *)
val births : unit -> term

val deaths : unit -> term

(** The integer that names the object which the pointer is in. *)
val base : term -> term

(** These take a base. *)
val is_alive : logic_label -> term -> predicate

val is_block : term -> predicate

(** [free] may be given the block, which is not so of a stream (C17 7.22.3.3p2). *)
val is_from_malloc : term -> predicate

val is_born_since : logic_label -> term -> predicate

(** Between the label and [Here]. *)
val dies_since : logic_label -> term -> predicate

(** In bytes. *)
val size : term -> term

(** The pointer is in a block that was allocated during this call. *)
val is_new : term -> predicate

(** Every cell of the blocks born since the label, as a location of a frame. *)
val born_since : logic_label -> term

(** No block is larger than [born_since] takes it to be. *)
val are_bounded : unit -> predicate

val for_all : (term -> predicate) -> predicate
val at : logic_label -> term -> term

(** The same address, as a pointer to this type. *)
val as_pointer_to : typ -> term -> term

(** The integer while the block of this base is alive, and else 0. *)
val while_alive : logic_label -> term -> term -> term
