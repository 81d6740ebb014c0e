(** C11 6.7.3.1: while a function runs, a byte that is written, and that is accessed through one of its [restrict]
    parameters, is accessed through nothing else. Only a concrete run keeps this log. *)

type t

val empty : t

(** Follows a parameter from now on, and gives its pointer. To stop, go back to the earlier log. *)
val add : t -> name:string -> Datum.scalar -> t * Datum.scalar

(** Notes an access, and gives the name of a parameter whose promise it breaks. *)
val access : t -> Datum.region -> offset:int -> size:int -> writing:bool -> string option
