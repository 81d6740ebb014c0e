(** The operands that C evaluates in no set order (C17 6.5p2, 6.7.9p23), by their places in the source. Frama-C's typed
    code does not show all of these: it has [a[n] = f(--n)] as it has [n--; a[n] = f(n)]. *)

open Cil_types

type operation = { loc : location; text : string Lazy.t; operands : location list; is_access : bool }

val file : Cabs.file -> unit

(** Those of the function in which an operand has an effect, beside another or in the address of an access. *)
val operations : kernel_function -> operation list

(** Whether the second place lies inside the first. *)
val holds : location -> location -> bool
