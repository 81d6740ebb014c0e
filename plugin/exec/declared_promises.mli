(** What a function's declaration promises the compiler: [nonnull], [static] bounds of parameters, [returns_nonnull],
    [_Noreturn], [pure] and [const]. *)

open Cil_types

(** While the caller is the function in progress. *)
val at_call : Run_state.t -> kernel_function -> Datum.t list -> unit

(** While the function itself is. *)
val at_return : Run_state.t -> Run_state.frame -> Datum.t option -> unit
