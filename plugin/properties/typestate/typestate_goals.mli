(** Expands a typestate into goals for WP, function by function. A function
    that is handed an object says what it needs with [\in_state]. *)

open Cil_types

(** The functions with no body, and on no edge, whose contracts change a state. *)
val promisers : Machine.t -> State_logic.t -> kernel_function list

val expand : Machine.t -> State_logic.t -> Instance.t list
