(** What a statement does, without what an unrelated edit changes: places, the names of locals, the other members of a
    structure, and how a constant or a type is spelled. Baselines store digests of these texts. *)

open Cil_types

val of_lval : lval -> string

(** Only the head of a statement that has a body. *)
val of_stmt : stmt -> string

(** Why the branch goes on to this successor. *)
val of_edge : stmt -> stmt -> string

(** A global's initialiser. *)
val initial_value : varinfo -> string
