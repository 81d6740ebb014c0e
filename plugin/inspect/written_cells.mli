(** What a function or a loop writes, read from its text. *)

open Cil_types

(** The global variables that the function's own statements assign by name. *)
val globals_written : kernel_function -> varinfo list

val write_effects : kernel_function -> Wire.t
val loop_effects : kernel_function -> Wire.t
