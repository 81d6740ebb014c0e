(** The parts of the untyped C syntax that only one generation has. Each function is asked about a node that the
    shared code does not know, and names it unless it is modelled. *)

val expression : Cabs.expression -> string option
val constant : Cabs.constant -> string option
val statement : Cabs.statement -> string option
val type_specifier : Cabs.typeSpecifier -> string option
val specifier : Cabs.spec_elem -> string option

(** The operands that such a node may evaluate. *)
val operands : Cabs.expression -> Cabs.expression list

(** Those of an empty statement. *)
val statement_attributes : Cabs.statement -> Cabs.attribute list

(** The target's description, and a copy in which [long double] is as wide as [double]. *)
val with_narrow_long_double : unit -> Obj.t * Obj.t

val has_alignas : Cil_types.fieldinfo -> bool

(** Calls the function with the place, the operand and the type of each conversion that typing adds. *)
val on_implicit_conversion : (Cil_types.location -> Cil_types.exp -> Cil_types.typ -> unit) -> unit
