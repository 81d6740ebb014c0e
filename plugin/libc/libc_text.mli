(** Turns our clauses for a function of libc into its contract.

    The clauses may use [errno], [INT_MIN], [LONG_MIN], [LLONG_MIN] and [SIZE_MAX]; [ADDRESS_OF_x], the source of a
    pointer into libc's hidden array [__fc_x]; and [IS_STANDARD_f], which says that [f] is [stdin], [stdout] or
    [stderr]. *)

open Cil_types

val global : string -> varinfo option

val typed : loc:location -> errno:bool -> varinfo -> varinfo list -> Libc_table.contract -> funspec option
(** Gives the formals our names, and types the clauses. Without [errno], those that assign it are left out. It is
    [None] when the program lacks something that they name, or gives a name a meaning of its own. [loc] is a place in
    libc. *)

val replace : kernel_function -> funspec -> unit
(** Puts the contract in place of the function's own. *)

val declare :
  loc:location -> errno:bool -> string -> typ -> (string * typ) list -> string list -> kernel_function option
(** A new function of libc, from its name, result, parameters and clauses. *)

val redirect : stmt -> lval option -> kernel_function -> exp list -> unit
(** Makes a call statement, which has this result, call another function with these arguments. *)
