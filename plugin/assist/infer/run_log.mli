(** What a symbolic run of a function meets on its routes. *)

open Cil_types

type obligation = { goal : Sym.t; known : Route.route }
type access = { region : Route.region; is_write : bool; reached : Route.route }

(** A scalar's value, or where a structure lies. *)
type argument = Value of Sym.t | Object of Sym.loc

type site = { callee : kernel_function; arguments : (varinfo * argument) list; before : Route.route }

(** In the terms of an annotation on that loop. [None] for what was not found. *)
type loop = { stmt : stmt; invariants : Sym.t list; assigns : Route.region list option; variant : Sym.t option }

(** One side of a test, and the facts that hold there. *)
type arm = { test : int * int; is_taken : bool; facts : Sym.t list }

type t = {
  mutable obligations : obligation list;
  mutable accesses : access list;
  mutable sites : site list;
  mutable loops : loop list;
  mutable arms : arm list;
}

val create : unit -> t
val append : t -> onto:t -> unit

(** A kind of guess at invariants. With [Tables], a short loop or recursion is described turn by turn. *)
type guesses = Ranges | Growth | Cells | Relations | Tables

(** What a run depends on besides the code. *)
type setting = {
  kf : kernel_function;
  contract_of : kernel_function -> Written_spec.contract;
  hints : Sym.t list;  (** postconditions that would serve the callers *)
  overlapping : (Route.region * Route.region) list;  (** families that may share cells *)
  uninitialised : Sym.root list;  (** the caller's memory, where it may be some function's locals *)
  guesses : guesses list;
  log : t;
}

(** Whether the run follows which cells of this object are initialised. *)
val tracks_initialisation : setting -> Sym.root -> bool
