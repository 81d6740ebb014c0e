(** What the stages of one verification share. *)

open Cil_types

type t = {
  advice : Advice.t;
  scope : Scope.t;
  share : Share.t;
  pool : Worker_pool.t;
  workers : int;
  cache : Proof_cache.t;
  shared : Proof_cache.t;  (** between its workers, whatever the mode of [cache] *)
  theory : string;  (** the fingerprint of the lemmas and axioms *)
  fingerprint : kernel_function -> string;  (** of the function as it was when the run began *)
  obligations : Cil_types.kernel_function -> Obligations.t;
  common_key : string list;  (** what every cached result depends on *)
}

val start : Advice.t -> Plan.t -> workers:int -> Proof_cache.t -> t

(** Settings as a part of a cache key. *)
val key_of : 'a -> string

(** Those of the scope that this shard proves. *)
val own_functions : t -> Cil_types.kernel_function list
