(** What the proofs of a scope take on trust from the functions that it calls. *)

open Cil_types

(** The contracts of callees outside the scope. *)
val callees : kernel_function list -> Finding.t list

(** What the contracts of libc and the model of the heap leave out: the size of a buffer, what a callback does, and
    what [Stale_results], [Streams] and [Old_cells] refuse. *)
val libc_gaps : kernel_function -> Finding.t list
