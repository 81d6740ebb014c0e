(** The state of a run. A symbolic run stands for many executions: it follows one path at a time, under that path's
    guard, and merges paths where they meet. In a concrete run every guard is true. *)

open Cil_types

type guard

(** Where one path stands. *)
type path = { store : Store.t; guard : guard }

type broken =
  | Clause of Clause.t * Goal_wording.phase option
  | Fault of Alarm_kind.t

(** One call in progress. *)
type frame = {
  kf : kernel_function;
  locals : (int, Datum.block) Hashtbl.t;
  mutable at : stmt;
  mutable restricts : Restrict_log.t;
  start : start;
}

and start = { before : Store.t; taken : int;  (** how many inputs *) args : Datum.t list }

type breach = {
  condition : Number.t;  (** on the inputs *)
  owner : kernel_function;
  stmt : stmt;
  store : Store.t;
  calls : frame list;  (** where each function in progress stands in a concrete run, the owner first *)
  broken : broken;
  message : string;  (** only in a concrete run *)
  values : (string * string) list;  (** of the terms that decide a clause *)
}

type settings = {
  is_input : varinfo -> bool;  (** of a global; any other starts with its initial value *)
  is_sealed : bool;  (** nothing comes from outside: allocations succeed, and volatile objects hold what was stored *)
  is_elastic : bool;  (** each given block is as long as the code needs *)
  strict_unsigned : bool;
  termination : bool;  (** a loop must end, and variants count *)
  leaks : bool;  (** the run is of a whole program, and its leaks are breaches *)
  strict_aliasing : bool;
  draws_unwritten : bool;  (** a local array of integers holds inputs where it was never written, and may be read *)
  reverses_operands : bool;  (** where C leaves their order open *)
  unwinding : int;  (** the most turns of a loop, or levels of a recursion, that may depend on unknowns *)
  is_possible : Number.t -> bool;  (** [true] when in doubt *)
}

val default_settings : settings

type static = Variable of int | Literal_at of int | Named of string

type t = {
  settings : settings;
  inputs : Given_inputs.t;
  statics : (static, Datum.block) Hashtbl.t;
  output : Buffer.t;  (** what a sealed run printed *)
  mutable path : path;
  mutable viable : Number.t;  (** no assumption was broken, and no runtime error met, so far *)
  mutable stack : frame list;
  mutable fuel : int;
  mutable breaches : breach list;
  mutable gaps : (Number.t * string) list;  (** the executions that were not followed exactly, and why *)
  mutable exit_status : Number.t option;  (** what the last call of [exit] was given *)
  mutable exposed : Datum.block list;
  mutable stray : breach option;  (** see [Access.note_outside] *)
  mutable library_calls : int;  (** how many have changed libc's own state, such as that of a stream *)
  stored_as : (int * int, Datum.cell * Object_type.t) Hashtbl.t;  (** by allocated block and offset: the last store *)
  mutable on_comparison : int -> Z.t -> unit;  (** hears of its place, and how far its sides are apart *)
  mutable on_access : t -> text:string Lazy.t -> writing:bool -> Datum.scalar * Number.t -> unit;  (** before it *)
}

(** The present path goes no further. *)
exception Ended

exception Out_of_fuel

(** Why such a run has a gap. *)
val no_steps_left : string

val create : settings -> Given_inputs.t -> fuel:int -> t

(** For a call with these arguments, from the function in progress. *)
val frame : t -> kernel_function -> at:stmt -> Datum.t list -> frame

val spend : t -> int -> unit
val store : t -> Store.t
val set_store : t -> Store.t -> unit

(** {2 Paths} *)

val condition : guard -> Number.t

(** The executions that are on the present path. *)
val here : t -> Number.t

val assuming : path -> Number.t -> path
val merge : path -> path -> path

(** Follows a path through the work. [None] if it ends there. *)
val attempt : t -> path -> (unit -> 'a) -> (path * 'a) option

(** Runs each case under its condition, and merges their paths and results. The conditions exclude each other. *)
val branch : t -> (Number.t * (unit -> 'a)) list -> merge:(Number.t -> 'a -> 'a -> 'a) -> 'a

val when_ : t -> Number.t -> (unit -> unit) -> unit

(** Runs a computation that writes nothing, on the executions that meet the condition. [None] if all of them end. *)
val under : t -> Number.t -> (unit -> 'a) -> 'a option

(** Computes a value on a copy of the run, which takes no input and reports nothing. *)
val quietly : t -> (t -> 'a) -> 'a option

(** {2 What happens to executions} *)

(** The others end, and do not count. *)
val assume : t -> Number.t -> unit

(** The others have a runtime error, and end. *)
val check : t -> Number.t -> alarm:Alarm_kind.t -> (unit -> string) -> unit

(** Those that meet the condition break something, and go on. *)
val report : t -> Number.t -> ?values:(unit -> (string * string) list) -> broken -> (unit -> string) -> unit

(** Those that meet the condition go on, but other executions may differ from them in a way that is not followed. *)
val note_gap : t -> ?where:Number.t -> string -> unit

(** The others cannot be followed, and end. *)
val require : t -> Number.t -> string -> unit

(** An input from the environment. *)
val input : t -> ?range:Z.t * Z.t -> Given_inputs.source -> typ -> Datum.scalar

(** The one block with this key, made at its first use. *)
val static : t -> static -> (unit -> Datum.block) -> Datum.block
