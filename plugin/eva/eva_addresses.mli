(** Decides obligations on pointers from the addresses that Eva found, under each stack of calls. Eva itself checks none
    of them. Where it has lost track of an address, nothing is discharged. *)

open Cil_types

type t

(** After a run that entered these functions. *)
val start : kernel_function list -> t

val discharges : t -> kernel_function -> Obligation.t -> bool
