(** The inputs of a run. Each scalar of a parameter, of a global or behind an input pointer is chosen when it is first
    read, and is named by its path in C. What the environment gives as the run goes on is named by its rank. *)

open Cil_types

(** [Into] is an element of the array that the input of that path points to first. [Address] is a part of a
    global, by the id of its variable. *)
type choice = Number of Z.t | Fraction of float | Null | Into of string * int | Address of global

and global = { variable : int; offset : int; size : int; text : string }

module Paths : Map.S with type key = string

type source =
  | Memory of { owner : Datum.block; offset : int; suffix : string }
  | Call of { callee : kernel_function; site : location }  (** the result of a function with no body *)
  | Allocation of location  (** 1 if it fails *)
  | Volatile of { text : string; site : location; is_settable : bool }  (** a test can assign to that text *)
  | Other of string  (** in words *)

type slot = { path : string; source : source; typ : typ; least : Z.t; most : Z.t }
type t

(** [arrays] are those that a pointer could share. With [symbolic], each integer that is not preset is an unknown. *)
val create : ?symbolic:bool -> preset:choice Paths.t -> (slot -> arrays:string list -> choice) -> t

(** Zero, or a pointer to an array of its own. *)
val plainest : slot -> arrays:string list -> choice

val is_symbolic : t -> bool

(** The block of a parameter or a global whose content is an input. *)
val variable : t -> varinfo -> Datum.block

(** A block for a local, whose cells are inputs until they are written. Each of its lives starts with the same. *)
val unwritten : t -> varinfo -> Datum.block

(** Says how to find the block of a global, by its id. *)
val find_globals_with : t -> (int -> Datum.block) -> unit

(** Whether a pointer of the first type is meant for objects of the second. *)
val points_to : typ -> typ -> bool

val array : t -> string -> Datum.block

(** The next input from the environment, on the executions that meet [guard]. *)
val next : t -> guard:Number.t -> ?range:Z.t * Z.t -> source -> typ -> Datum.scalar

(** Whether some pointer among the inputs is null. *)
val has_null : t -> bool

(** How many of those were taken. *)
val taken : t -> int

(** Whether no input that was read has other values than those that the run stands for. *)
val covers_all : t -> bool

(** Makes a given block at least so long, as far as a bound that keeps runs small. *)
val grow : t -> Datum.block -> writing:bool -> limit:Number.t -> unit

val choices : t -> choice Paths.t

(** The choices of the one execution of a symbolic run that has these values. *)
val of_model : t -> (Number.t -> Z.t) -> choice Paths.t

(** In the order in which they were first read. *)
val slots : t -> (slot * choice) list

(** {2 For a search that adjusts inputs until a precondition holds} *)

val set : t -> slot -> choice -> unit
val choose_again : t -> slot -> unit

(** Also the inputs that the computation read, the last first, without the preset ones. *)
val reading : t -> (unit -> 'a) -> 'a * slot list
