(** What a declaration promises the compiler: GCC's [nonnull], [returns_nonnull], [pure] and [const] attributes, and a
    parameter's [static] length (C17 6.7.6.3p7). A broken promise is undefined behaviour. *)

open Cil_types

(** Whether the function has this attribute. *)
val has : kernel_function -> string -> bool

val is_const : kernel_function -> bool

type parameter = { formal : varinfo; is_nonnull : bool; least : int option }

val parameters : kernel_function -> parameter list
val of_call : Obligation.context -> stmt -> Compat.call -> Obligation.t list
val of_return : Obligation.context -> stmt -> exp option -> Obligation.t list
