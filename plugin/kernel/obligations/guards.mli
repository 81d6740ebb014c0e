(** The obligations on arithmetic, subscripts and validity, which Frama-C's RTE makes from syntax and types, with
    those that it omits. *)

open Cil_types

val add : kernel_function -> unit
(** Adds the guards of the function, but for those of [Initialisation]. *)

val add_with : RteGen.Flags.t -> kernel_function -> unit
val emitter : Emitter.t

(** The addresses that the initialisers of the globals in use may take through a cell outside its array. *)
val findings : Cil_types.kernel_function list -> Finding.t list
