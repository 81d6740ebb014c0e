(** The kernel's only way into [plugin/casts], [plugin/libc] and [plugin/heap]. None of them runs unless [Features]
    finds that the program needs it, so a verdict on any other program does not rest on them. *)

open Cil_types

val on_load : unit -> unit

(** After code or annotations were added. *)
val refresh : unit -> unit

(** See [Byte_views]. *)
val copy_byte_views : kernel_function -> unit

(** What takes the function out of the model. *)
val findings : Obligation.context -> Finding.t list

val reinterprets_memory : kernel_function -> bool

(** Whether the function has one of our descriptions of libc. *)
val is_described : kernel_function -> bool

val assumes_c_locale : kernel_function -> bool

(** The one type behind a [void *]. *)
val pointee : exp -> typ option

(** Once WP has its own rules. *)
val configure_wp : unit -> unit

(** WP's model for the function, given the one that was asked for. *)
val wp_model : kernel_function -> string -> string

(** {2 Passes on one function, in the order of [Instrumentation]} *)

val type_accesses : guarded:bool -> kernel_function -> unit
val forget_overlaps : kernel_function -> unit
val type_allocations : kernel_function -> unit
val model_heap : kernel_function -> unit

(** Before the goals of a lemma are made. *)
val for_lemmas : unit -> unit
