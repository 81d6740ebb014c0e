(** The state of an interpreted run, and the value of C's expressions in it. *)

open Cil_types

type t = {
  inputs : Given_inputs.t;
  is_input : varinfo -> bool;  (** of a global; any other starts with its initial value *)
  globals : (int, Datum.block) Hashtbl.t;
  literals : (string, Datum.block) Hashtbl.t;
  mutable state : Heap_state.t;
  mutable fuel : int;
  mutable on_comparison : int -> Z.t -> unit;  (** hears of its place, and how far its sides are apart *)
}

(** The variables of one call. *)
type frame = (int, Datum.block) Hashtbl.t

val create : Given_inputs.t -> is_input:(varinfo -> bool) -> fuel:int -> t

(** Raises [Datum.Unsupported] when no fuel is left. *)
val spend : t -> int -> unit

(** A local begins its life at its first use. *)
val variable : t -> frame -> varinfo -> Datum.block

val value : t -> frame -> exp -> Datum.t
val store : t -> frame -> lval -> Datum.t -> unit
val initialise : t -> frame -> varinfo -> init -> unit

(** [compare] of two scalars; [None] when only equality is defined of them, and they differ. *)
val order : Datum.t -> Datum.t -> int option
