(** The guards on pointers that Frama-C does not generate. They come after its own, which must not see
    their witnesses. *)

val add : Cil_types.kernel_function -> unit

(** Only those that keep a pointer inside the member that it came from. WP counts on that, and Eva does not check it. *)
val add_member_bounds : Cil_types.kernel_function -> unit
