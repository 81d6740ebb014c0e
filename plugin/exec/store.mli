(** The contents of memory. It is persistent, so that an annotation can read an earlier state, and paths can be merged.
    Nothing here checks an access. *)

open Datum

type t

(** The function gives the address of a block whose pointer is taken apart into bytes. *)
val empty : address:(block -> Number.t) -> t

(** Begins the life of an automatic or allocated block, or of one of libc's. *)
val create : t -> block -> t

(** Ends it where the condition holds. *)
val destroy : t -> ?only:Number.t -> block -> t

val is_alive : t -> block -> Number.t

(** The blocks that were created, or written to, and may be alive. *)
val blocks : t -> block list

(** The bits of a pointer. *)
val as_number : t -> scalar -> Number.t

val read : t -> block -> int -> size:int -> cell
val write : t -> block -> int -> cell -> t

(** The cells that make up these bytes, by their offsets from the first. *)
val cells : t -> block -> int -> size:int -> (int * cell) list

(** Those that were written. *)
val written : t -> block -> (int * cell) list

(** The first store where the condition holds, and the second elsewhere. *)
val merge : Number.t -> t -> t -> t

val same : t -> t -> bool

(** The bytes of older blocks that may hold something else than before, each with the condition that they do. *)
val changes : before:t -> t -> (block * int * int * Number.t) list
