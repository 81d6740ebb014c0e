(** The contract of one call of [printf], [scanf] or their kin, from its format. Frama-C makes a function for each such
    call, with a formal for each argument. In a description, [ARGUMENTS] stands for the strings that are printed. *)

open Cil_types

(** The type of an argument, after the default promotions. An integer's size is in bytes. *)
type expected = Integer of int | Floating of fkind | Pointer | Pointer_to of expected

(** [None] when the format is no literal, or has a conversion that is not standard. *)
val contract : name:string -> exp list -> Libc_table.contract option

(** What the format asks for, by position in the call, from 0. Empty when there is no [contract]. *)
val expected : name:string -> exp list -> (int * expected) list

(** Whether the call may write any number of characters. *)
val is_unbounded : name:string -> exp list -> bool
