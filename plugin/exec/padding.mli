(** C11 6.2.6.1p6 and p7: a store of a whole structure or union leaves the bytes of no member unspecified. A symbolic
    run gives them any value. A concrete run leaves them as they are, and so does not stand for every execution. *)

open Cil_types

val scramble : initial:bool -> typ -> Run_state.t -> Datum.scalar -> unit
(** To apply to the object's address after a store. With [initial], it is applied to the zeros beneath a list of
    values, which may leave a part of a union or of a bit-field's byte. *)
