(** The [typestate] keyword: a state machine for each object of a type. *)

open Cil_types

type syntax

val declarations : unit -> syntax Declaration.t list
val declared_name : syntax Declaration.t -> string

(** A state is an index into [states]; 0 is the initial one. *)
type edge = { source : int; through : kernel_function; target : int }

type t = { name : string; loc : location; typ : typ; states : string array; finals : int list; edges : edge list }

(** Refuses a machine that does not fit the program. *)
val resolve : name:string -> syntax Declaration.t -> t

val edges_of : t -> kernel_function -> edge list
val is_object : t -> typ -> bool
val points_to_object : t -> typ -> bool

(** Whether a value of the type is or holds an object. *)
val holds_object : t -> typ -> bool

(** The formals that give the function an object, if it is on an edge. *)
val object_formals : t -> kernel_function -> varinfo list

(** The names, as in "Open or Dirty". *)
val show_states : t -> int list -> string
