(** The program as Frama-C holds it, annotations included. libc appears only as
    its [#include] lines. *)

open Cil_types

val whole : unit -> string

(** The function's contract and body. *)
val alone : kernel_function -> string

(** A file that Frama-C can read: the functions and all that they use, with
    each callee as its contract. *)
val extract : kernel_function list -> string
