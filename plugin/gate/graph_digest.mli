(** Gives each node of a graph, which may have cycles, a digest of all that it reaches. *)

type 'node description = {
  text : string;
  ordered : 'node list;  (** successors whose order matters *)
  unordered : 'node list;  (** a set: those with one digest count once *)
}

(** Applied to its two functions alone, it shares its work among the nodes. [key] gives plain data. *)
val make : key:('node -> 'key) -> describe:('node -> 'node description) -> 'node -> string
