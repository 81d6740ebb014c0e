(** Hides the rest of the program from a worker, which would otherwise pay for all of it. *)

open Cil_types

(** WP assumes the initial value of each constant that it sees, so it then assumes less. *)
val only_variables_of : kernel_function list -> (unit -> 'a) -> 'a
