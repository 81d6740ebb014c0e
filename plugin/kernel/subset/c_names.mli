(** What a name means at a point of an untyped file, and the values of simple constant expressions there. *)

type meaning =
  | Enumerator of Z.t option  (** with its value, if that is simple *)
  | Void_type
  | Other

(** Follows the scopes. A subclass that overrides [vname] or [vtypespec] calls these too. *)
class scoped : object
  inherit Cabsvisit.cabsVisitor
  method meaning : string -> meaning
  method is_file_scope : bool

  (** Whether a declaration of this name, here, would hide one in an outer scope. *)
  method hides : string -> bool

  (** The same, for one that is not at file scope. *)
  method hides_local : string -> bool

  (** Exact when it fits an [int]. A larger one is a guess, as it depends on types. *)
  method value : Cabs.expression -> Z.t option
end

val fits_int : Z.t -> bool

(** Whether it is no constant expression. *)
val varies : (string -> meaning) -> Cabs.expression -> bool

val is_variable_length : (string -> meaning) -> Cabs.decl_type -> bool
val is_void : (string -> meaning) -> Cabs.specifier * Cabs.decl_type -> bool

(** The name under which [scoped] knows the type's tag. *)
val tag : Cabs.typeSpecifier -> string option
