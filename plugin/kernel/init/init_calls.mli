(** Each function's summary about initialisation, worked out once, callees first. *)

open Cil_types

val summary : kernel_function -> Init_summary.t

(** Of a function with a body, as it was when first asked for. *)
val flow : kernel_function -> Init_flow.t

(** After the program was loaded or rewritten. *)
val forget : unit -> unit

(** After the function may have been edited. *)
val refresh : kernel_function -> unit
