(** The analyses round each floating operation to its type, as IEEE 754 says. This refuses those that the build may
    round otherwise: by contraction (C17 6.5p8), in a wider format (5.2.4.2.2p9), or in a [double] of 32 bits. *)

(** At most one finding of each sort for a function. *)
val findings : Cil_types.kernel_function list -> Finding.t list
