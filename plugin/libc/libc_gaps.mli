(** What the contracts of libc leave out: the size of a buffer, what a callback does, and what [Stale_results],
    [Streams] and [Byte_calls] refuse. *)

val findings : Cil_types.kernel_function -> Finding.t list
