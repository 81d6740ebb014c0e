(** Code whose use of memory no model describes: assembly and unknown calls. *)

val findings : Cil_types.kernel_function -> Finding.t list
