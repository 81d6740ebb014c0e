(** The contract of one call of [printf], [scanf] or their kin, from its format. Frama-C makes a function for each such
    call, with a formal for each argument, and checks their types. *)

open Cil_types

(** [None] when the format is no literal, or has a conversion that is not standard. *)
val contract : name:string -> exp list -> Libc_entry.contract option

(** Whether the call may write any number of characters. *)
val is_unbounded : name:string -> exp list -> bool
