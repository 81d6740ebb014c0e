(** Bounds the turns of a loop, and the levels of a recursion, that depend on unknowns; and sees either repeat a
    state. *)

type t

val create : unit -> t

val turn : t -> Run_state.t -> unit
(** At the head, after each turn. It may end the path. *)

val recursion : Run_state.t -> Cil_types.kernel_function -> Datum.t list -> unit
(** Before a call with these arguments. It may end the path. *)

val cut : string
(** Why a path that was unwound too far has a gap. *)
