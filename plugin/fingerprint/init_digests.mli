(** What a caller's proof takes from a function's summary about initialisation, as text. *)

open Cil_types

(** The numbers and pointers that it always writes through its parameters, for its contract's fingerprint. *)
val describe : kernel_function -> string list

(** The whole summary as text. *)
val digest : kernel_function -> string
