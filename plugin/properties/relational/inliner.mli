(** Builds a function out of copies of other functions' bodies. A copy brings
    its assertions and loop annotations along, as hypotheses. *)

open Cil_types

type t

(** [is_copied] hears how many copies the call lies in. Calls of [frameless] ones are refused. *)
val create : fundec -> is_copied:(kernel_function -> depth:int -> bool) -> frameless:kernel_function list -> t

(** A statement that runs the function, and the variable that gets its result.
    [depth] bounds the copies of one function inside itself; past it, and
    where there is no body, the contract stands for the call. *)
val invoke : t -> depth:int -> kernel_function -> exp list -> stmt * varinfo option

(** A statement after which the predicate is assumed. *)
val assume : t -> predicate -> stmt

(** Once the function is defined, gives it the annotations of the copies. *)
val annotate : t -> kernel_function -> unit

(** The functions that were copied, and those known by their contracts. *)
val used : t -> kernel_function list * kernel_function list

(** Writes nothing but its own variables. *)
val is_pure : kernel_function -> bool
