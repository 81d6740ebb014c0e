(** Only libc makes a [FILE] (C17 7.21.3p6), but its contracts ask only that a stream be valid. So any other way to a
    [FILE *] is refused. *)

open Cil_types

(** A pointer to something that holds a [FILE]. *)
val is_stream : typ -> bool
val findings : kernel_function -> Finding.t list
