(** How pointer values move through the loaded program: by its statements, by the initialisers of its globals, and by
    the contracts of the functions that have no body. The order of statements is ignored. *)

open Cil_types

(** What holds pointers. *)
type holder =
  | Variable of varinfo  (** a pointer, or an array of them *)
  | Member of fieldinfo  (** in every object of its structure *)
  | Pointee of string  (** every pointer of one type that is reached through a pointer *)
  | Result of kernel_function
  | Bytes  (** pointers that became integers or bytes *)

val key : holder -> int * int * string
val of_lval : term_lval -> holder option

(** The type that its pointers point to; [void] if it has no one type. *)
val pointee : holder -> typ

type source =
  | Value of term
  | Copy of holder
  | Returned of kernel_function  (** by the call at the edge's site *)
  | Provided  (** by a function with no body *)

type route =
  | Assigned
  | Passed  (** as an argument of the call at the site *)
  | Promised  (** by a contract, which allows any offset *)
  | Required  (** by the owner's precondition, which relates two pointers *)
  | Punned  (** through a union, or through the bytes of an object *)

(** An initialiser has neither an owner nor a site. *)
type edge = { source : source; route : route; owner : kernel_function option; site : stmt option }

type t

val of_program : unit -> t

(** [calls] lead to the holder's function, innermost first. *)
val edges_into : t -> holder -> calls:stmt list -> edge list

(** The functions that a statement may call. Through a pointer, those are all that have their address taken. *)
val callees : stmt -> kernel_function list

(** The function, and all that it may call. *)
val reached_from : kernel_function -> kernel_function list

(** Notes that objects of the type are accessed at another type. Says whether that is new. *)
val note_punned : t -> typ -> bool

(** Each pair of pointers that the function's precondition may tie to one object. *)
val related : kernel_function -> (term * term) list

(** The pointers that the statement makes by a cast, or by storing a result at another type. *)
val conversions : stmt -> exp list

(** Adds, for one call of the function, the holders that a caller outside the sources may make one. *)
val note_outside_holders : t -> kernel_function -> unit
