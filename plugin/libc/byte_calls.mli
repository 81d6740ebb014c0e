(** WP keeps the memory of each type apart, so the contracts of [memcpy] and its kin, which speak of [char], do not fit
    other types. Each call goes instead to a copy of the function, for the types that its arguments really have. Eva
    analyses the original calls. *)

open Cil_types

(** The calls that cannot be modelled. *)
val findings : kernel_function -> Finding.t list

(** For WP. Unless the function is [guarded], the copies themselves ask that what they compare be initialised. *)
val specialise : guarded:bool -> kernel_function -> unit
