(** What an analysis of its own found about a property. *)

open Cil_types

type failure = { owner : string; place : Place.t option; what : string; reason : string }

(** [t] as plain data, which can leave a worker. *)
type report = {
  instances : int;
  failures : failure list;
  vacuous : string option;
  unchecked : string option;
  note : string option;
  bodies : string list;
  contracts : string list;
}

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
val failure : Instance.site * string -> failure
val report : t -> report
