(** Symbolic formulas as ACSL that a person would write. *)

(** Where the text will stand. *)
type place = {
  is_contract : bool;  (** rather than a loop annotation *)
  is_unchanged : Sym.loc -> Sym.sort -> bool;  (** since the function was entered *)
  is_array : Sym.root -> bool;  (** its first cell reads better as [a[0]] than as [*a] *)
  is_taken : string -> bool;  (** a quantifier must not hide this name *)
}

(** These give [None] for what ACSL cannot say at that place. *)

val term : place -> Sym.t -> string option
val location : place -> Sym.loc -> string option

(** One text for each formula, except that two bounds on a value share one. *)
val clauses : place -> Sym.t list -> string list
