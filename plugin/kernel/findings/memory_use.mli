(** Code whose use of memory no model describes: assembly, unknown calls, and lists with no logic. *)

val findings : Cil_types.kernel_function -> Finding.t list

(** Whether it goes from node to node of a list or tree, in a loop or by recursion, and no logic describes the nodes. *)
val follows_links : is_recursive:bool -> Cil_types.kernel_function -> bool
