(** The initialisers that Frama-C would misread. *)

(** What is wrong with one pair of braces, given the values of constant expressions. *)
val in_list :
  value:(Cabs.expression -> Z.t option) -> (Cabs.initwhat * Cabs.init_expression) list -> C_wording.construct option

(** Whether the initialiser of the named variable uses it where Frama-C would see another. *)
val misreads_itself : string -> Cabs.init_expression -> bool
