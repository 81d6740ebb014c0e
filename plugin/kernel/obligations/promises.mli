(** What a declaration promises the compiler: GCC's [nonnull], [returns_nonnull], [pure] and [const] attributes, and a
    parameter's [static] length (C17 6.7.6.3p7). A broken promise is undefined behaviour. *)

open Cil_types

(** Whether the function has this attribute. *)
val has : kernel_function -> string -> bool

val is_const : kernel_function -> bool

type length = Constant of int | Parameter of varinfo | Other
type parameter = { formal : varinfo; is_nonnull : bool; lengths : length list }

val parameters : kernel_function -> parameter list

(** [inside] claims that a pointer lies in the member or row that it came from. *)
val of_call : Obligation.context -> inside:(exp -> Obligation.t) -> stmt -> Compat.call -> Obligation.t list

val of_return : Obligation.context -> stmt -> exp option -> Obligation.t list

(** Whether it has the attribute [pure] or [const]. *)
val is_declared_pure : kernel_function -> bool
