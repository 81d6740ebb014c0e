(** C11 6.7.3.1: while a function runs, a byte that is written, and that is accessed through one of its [restrict]
    pointers, is accessed through nothing else. *)

type t

val empty : t

(** Follows a pointer from now on, and gives it marked. To stop, go back to the earlier log. *)
val add : t -> name:string -> Datum.scalar -> t * Datum.scalar

(** Notes an access by the executions that meet [guard]. Gives each pointer's name, with the condition that the access
    breaks its promise. *)
val access : t -> Datum.region -> guard:Number.t -> offset:int -> size:int -> writing:bool -> (string * Number.t) list

val is_empty : t -> bool

(** For a pointer that was made from an integer. Its accesses are not noted. *)
val of_unknown_base : Datum.scalar -> Datum.scalar
