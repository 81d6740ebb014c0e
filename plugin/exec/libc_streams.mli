(** The functions of [<stdio.h>], and those on file descriptors. *)

open Cil_types

(** [None] for a function that is not one of them. [wanted] says whether the caller uses the result. *)
val call :
  Run_state.t -> site:location -> wanted:bool -> kernel_function -> string -> Datum.scalar list -> Datum.scalar option
