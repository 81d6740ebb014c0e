(** The accesses to the nodes of a list or tree are one entry, which can be justified. *)

(** Whether it goes from node to node of a list or tree, in a loop or by recursion, and no logic describes the nodes. *)
val follows_links : is_recursive:bool -> Cil_types.kernel_function -> bool
