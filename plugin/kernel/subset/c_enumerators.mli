(** An enumerator has type [int] if its value fits one, and else that of its enumeration. Frama-C gives it the type
    of its initialiser, or always that of its enumeration. So each use is cast before typing, by a guess at the value;
    afterwards the guess is checked, and the cast is taken off. *)

(** A use, given the enumerator's value if that is simple. *)
val typed_use : Z.t option -> Cabs.expression -> Cabs.expression

(** Notes the guesses, and gives each enumerator an initialiser: Frama-C counts on in the type of the last one, and
    sizes the enumeration by those that are written. *)
val spelt_out : (string -> C_names.meaning) -> Cabs.enum_item list -> Cabs.enum_item list

(** Gives each enumerator its type, and refuses those that were cast to another. *)
val retype : Cil_types.enuminfo -> unit

(** Without a cast of an enumerator to its own type. *)
val uncast : Cil_types.exp -> Cil_types.exp

(** The expression that {!retype} replaced by its value. *)
val written : Cil_types.enumitem -> Cil_types.exp option
