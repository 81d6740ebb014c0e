(** Random inputs that meet a precondition: small values, the limits of types, and the constants of the code. *)

open Cil_types

type t

(** The same function always gets the same draws. *)
val create : kernel_function -> t

val below : t -> int -> int
val pick : t -> 'a list -> 'a

(** A way to choose inputs for one run, with a scale of its own. A well-formed pointer has an array of its own. *)
val chooser :
  t -> is_well_formed:bool -> aliases_globals:bool -> Given_inputs.slot -> arrays:string list -> Given_inputs.choice

(** Zero, or an array of its own. *)
val plainest : Given_inputs.slot -> arrays:string list -> Given_inputs.choice

(** The number, if the slot can hold it. *)
val fitting : Given_inputs.slot -> Z.t -> Given_inputs.choice option

(** Changes the inputs that the predicate reads until it holds, or gives up. *)
val meet : t -> Term_run.env -> predicate -> unit
