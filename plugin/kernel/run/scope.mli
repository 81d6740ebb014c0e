(** The functions that a request is about, and what their text shows. *)

open Cil_types

type t = {
  functions : kernel_function list;  (** in source order *)
  is_whole : bool;  (** no function was named *)
  is_from_entry : bool;
  groups : kernel_function list list;  (** callees first *)
  must_return : Kernel_function.Set.t;  (** at every level *)
}

val of_plan : Plan.t -> t
val only : string list -> t -> t

(** The function's recursive group, or empty. *)
val group_of : t -> kernel_function -> kernel_function list

val context : t -> kernel_function -> Obligation.context
val function_findings : t -> kernel_function -> Obligations.t -> Finding.t list

(** Findings about the scope as a whole. *)
val shared_findings : t -> Finding.t list

type description = {
  kf : kernel_function;
  must_return : bool;
  recursive_group : string list;
  reinterprets_memory : bool;
  follows_links : bool;
  fingerprint : string;
  basis : Basis.t;
}

val describe :
  t -> fingerprint:(kernel_function -> string) -> basis:(kernel_function -> Basis.t) -> kernel_function -> description
