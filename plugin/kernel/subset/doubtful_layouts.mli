(** Frama-C does not always lay out bit-fields as compilers do, when they are packed or aligned or have no name. *)

open Cil_types

(** Whether the type holds such a structure or union. The real compiler is then asked for its size. *)
val holds_one : typ -> bool

(** Those among these that no type at file scope holds, so that the compiler cannot be asked; on AVR, all
    that have a bit-field. *)
val refusals : compinfo list -> C_refusals.refusal list

(** The structures and unions in the type, at any depth. *)
val held : typ -> compinfo list
