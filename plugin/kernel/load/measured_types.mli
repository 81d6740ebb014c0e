(** The types that the user's text measures with [sizeof], [_Alignof] or [offsetof], or initialises with no designators.
    The typed program keeps no trace of the latter, nor of a measure that was folded, as in
    a designator or the width of a bit-field. *)

val note : Cabs.file -> unit

(** Those with a name at file scope, each with its place and whether more than its size is asked for. *)
val all : unit -> (Cil_types.location * Cil_types.typ * bool) list
