(** The initialisers that Frama-C would misread. Each function says what is wrong with one, if anything. *)

(** One pair of braces, given the values of constant expressions. *)
val in_list : value:(Cabs.expression -> Z.t option) -> (Cabs.initwhat * Cabs.init_expression) list -> string option

(** The initialiser of the named variable. *)
val of_variable : string -> Cabs.init_expression -> string option
