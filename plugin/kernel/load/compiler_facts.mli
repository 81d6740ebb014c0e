(** What Frama-C worked out about types and constants, as conditions that a C compiler can check. *)

type t = {
  owner : Cil_types.kernel_function option;  (** the function that relies on it; none for all *)
  loc : Cil_types.location;
  about : string;  (** a type or an enumerator *)
  claim : string;  (** in words *)
  condition : string;  (** a constant expression, at file scope *)
  folded : bool;  (** relied on only through [offsetof] or [alignof], of which the AST may keep no trace *)
  is_doubtful : bool;  (** Frama-C may well be wrong, so it must be confirmed *)
}

val all : unit -> t list
