(** Hides globals from WP. It assumes the initial value of each constant that it sees, so it then assumes less. *)

open Cil_types

(** Untrusted. Of each [summarised] constant array of integers, the function assumes the least and the greatest value,
    and the cells whose index passes the test. *)
type choice = { is_shown : varinfo -> bool; summarised : (varinfo * (Z.t -> bool)) list }

(** While WP translates the function. *)
val only : choice -> kernel_function -> (unit -> 'a) -> 'a

(** For the rest of the worker's life, the kernel lists none of the user's functions but these and what they may call.
    WP would otherwise seek recursion in all of them. A call still leads to any function. *)
val unlist_all_but : kernel_function list -> unit
