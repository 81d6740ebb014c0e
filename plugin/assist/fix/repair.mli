(** A change that may complete a proof, and its trial. *)

open Cil_types

type change =
  | Annotation of { owner : string; kind : Clause_kind.t; acsl : string; loop : int option (** counted from 1 *) }
  | Constant of string  (** this global is declared [const] *)

(** The goals are those that were open, and that the changes close. *)
type t = { changes : change list; closes : string list }

type bench = {
  kf : kernel_function;
  options : Plan.goals;
  settings : Solver.settings;
  earlier : Proof_result.t;
  has_time : unit -> bool;  (** once it is false, a repair that works is not made smaller *)
}

val annotation : kernel_function -> ?loop:int -> Clause_kind.t -> string -> change

(** Changes the AST. *)
val apply : change list -> unit

(** Proves the function in forks: with the changes, then without those that are not proved themselves, then without
    those that it does not need. [None] if what is left closes no goal and gives no loop its variant. *)
val attempt : bench -> change list -> t option
