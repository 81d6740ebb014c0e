(** Results on disk, each under the digest of all that it depends on. A cache that cannot be read or written only
    costs time. *)

type t = {
  dir : string;
  read : bool;
  write : bool;
  offline : bool;  (** no prover may run *)
  environment : string;  (** a digest of the plug-in, Frama-C and the provers *)
}

(** An empty one, which this worker's forks share and which ends with it. *)
val for_one_run : unit -> t

(** The results of one type, which is plain data. *)
type 'a table

(** No two tables have the same name. *)
val table : string -> 'a table

val find : t -> 'a table -> key:string list -> 'a option
val store : t -> 'a table -> key:string list -> 'a -> unit
