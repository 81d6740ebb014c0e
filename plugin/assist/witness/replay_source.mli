(** What a C file needs to repeat a run: it includes the sources, stands in for the input functions, and makes the
    call. *)

open Cil_types

type t = { before : string;  (** goes before the sources *) after : string }

val of_run : kernel_function -> Run_state.t -> t
