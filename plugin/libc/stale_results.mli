(** The text that [strerror] or [getenv] returns may be replaced by a later call (C17 7.24.6.2p4, 7.22.4.6p4). This
    follows each such pointer through local variables, parameters and results. Once it is stored elsewhere, no such
    call may follow. *)

(** The statements that may use a replaced text, or keep a pointer to it. *)
val findings : Cil_types.kernel_function -> Finding.t list
