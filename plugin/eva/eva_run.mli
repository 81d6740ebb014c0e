(** One run of Eva, in a worker. *)

open Cil_types

(** Analyses from the entry point, with a request's [{precision, slevel}]. A
    [library] entry starts from unknown globals and two-cell buffers. *)
val compute : Wire.t -> entry:kernel_function -> library:bool -> unit

(** After [compute]: [{reached, alarms, invalid, valid, messages}]. *)
val report : library:bool -> Wire.t

val entered : kernel_function -> bool

(** In a worker: hides the user's other functions from Eva's passes over the
    whole file, which would make a run from each function quadratic. *)
val forget_all_but : Cil_types.kernel_function list -> unit
