(** What the proofs of a scope take on trust from the functions that it calls. *)

open Cil_types

(** The contracts of callees outside the scope. *)
val callees : kernel_function list -> Finding.t list

(** Calls of libc whose contract leaves out the size of a buffer, or what a function that it is given does. *)
val libc_gaps : kernel_function -> Finding.t list
