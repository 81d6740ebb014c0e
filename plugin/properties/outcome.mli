(** What an analysis of its own found about a property. *)

open Cil_types

type t = {
  instances : int;
  failures : (Instance.site * string) list;
  vacuous : string option;  (** why it says nothing *)
  unchecked : string option;  (** what of it this check leaves out *)
  note : string option;
  bodies : kernel_function list;  (** whose assertions, invariants and guards it assumes *)
  contracts : kernel_function list;  (** whose contracts it assumes *)
}

val empty : t

(** Runs the analysis in the pool, and reports it as a [property] part. *)
val start : Worker_pool.t -> ?seconds:float -> name:string -> (unit -> t) -> unit
