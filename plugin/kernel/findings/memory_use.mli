(** Code that WP's memory model does not describe: casts between pointer types,
    unions used through two members, assembly and unknown calls. *)

val findings : Cil_types.kernel_function -> Finding.t list

(** Whether the function has a union or a cast of a pointer. *)
val reinterprets_memory : Cil_types.kernel_function -> bool

(** Whether it goes from node to node of a list or tree, in a loop or by recursion, and no logic describes the nodes. *)
val follows_links : is_recursive:bool -> Cil_types.kernel_function -> bool
