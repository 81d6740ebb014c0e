(** What release 1 made the ids of some findings from. It hashes printed text, so it serves only to recognise those
    ids, and must not change. *)

(** Of a subject, whose strings had their spaces collapsed. *)
val digest : string -> string

(** Of a function, its contract and what they refer to. *)
val own : Cil_types.kernel_function -> string
