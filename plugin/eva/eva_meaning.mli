(** Eva and WP share a proof at the level [program]: Eva goes on only with the executions that meet a clause, and WP
    assumes the clauses that Eva settled. So both must read a clause alike. *)

open Cil_types

(** Before the run: restates the annotations of these functions and their callees where Eva would misread them, and
    keeps Eva from relying on a clause that it may read more strictly than WP. *)
val restate : entry:kernel_function -> kernel_function list -> unit

(** After the guards are made: keeps Eva from bounding an integer by the float that it is converted to, which it does
    wrongly where the conversion starts to round. *)
val hide_conversions : kernel_function -> unit

(** Whether the clause can hold because some memory is not valid or not initialised. WP's memory has no constants and no
    unwritten characters, so it must not assume such a clause from Eva. *)
val denies_memory : Property.t -> bool

(** Eva counts padding among the bytes that must be initialised, and WP does not. *)
val has_padding : typ -> bool
