(** Eva and WP share a proof at the level [program]: Eva goes on only with the executions that meet a clause, and WP
    assumes the clauses that Eva settled. So both must read a clause alike. *)

open Cil_types

(** Before the run: restates the annotations of these functions and their callees where Eva would misread them, and
    keeps Eva from relying on a clause that it may read more strictly than WP. *)
val restate : entry:kernel_function -> kernel_function list -> unit

(** After the guards are made: keeps Eva from bounding a number by the float that it is rounded to, which it does
    wrongly. *)
val hide_conversions : kernel_function -> unit

(** Whether Eva's "valid" does not count for this clause of the function:
    - it can hold because some memory is not valid or not initialised. WP's memory has no constants and no unwritten
      characters, so to WP it may be a contradiction;
    - it compares a pointer that may have been made from a number;
    - it calls an earlier value of a pointer valid. Eva sees a block's end only in the pointers of the present state. *)
val is_doubtful : kernel_function -> Property.t -> bool

(** Eva counts padding among the bytes that must be initialised, and WP does not. *)
val has_padding : typ -> bool
