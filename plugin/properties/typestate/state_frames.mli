(** Completes frames for a typestate, so that no [assigns] clause need speak of
    states, and says which objects a function or a loop leaves as they were. *)

open Cil_types

(** Call before any state changes in the code. [promisers] have no body and
    say in their contracts how they change states. *)
val complete : Machine.t -> State_logic.t -> promisers:kernel_function list -> Instance.t list

(** Whether a call of the function may change a state. *)
val may_change : Machine.t -> promisers:kernel_function list -> kernel_function -> bool

(** The statement and all inside it. *)
val inside : stmt -> stmt list
