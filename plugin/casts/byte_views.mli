(** A pointer to the bytes of an object of another type becomes a pointer to a copy of them, which is copied back if
    it is written. The rest of the plug-in then sees only typed code and calls of [memcpy]. *)

open Cil_types

val rewrite : kernel_function -> unit

(** The casts that were rewritten. *)
val findings : kernel_function -> Finding.t list
