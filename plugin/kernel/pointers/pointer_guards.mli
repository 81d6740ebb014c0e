(** The guards on pointers that Frama-C does not generate. They come after its own, which must not see
    their witnesses. *)

type choice =
  | All
  | Member_bounds  (** that a pointer stays in the member that it came from: WP counts on it, Eva does not check it *)

val add : choice -> Cil_types.kernel_function -> unit
