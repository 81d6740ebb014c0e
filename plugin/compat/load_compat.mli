(** What loading needs that differs between Frama-C releases. *)

(** Accepts as much of C11 as the release can. *)
val accept_c11 : unit -> unit

(** The attribute that keeps an unused prototype in the AST. *)
val alias : Cil_types.attribute

val add_attribute : Cil_types.attribute -> Cil_types.attributes -> Cil_types.attributes

(** A parameter's type, with these in place of its lengths. *)
val with_static_lengths : Cil_types.attrparam list -> Cil_types.typ -> Cil_types.typ
