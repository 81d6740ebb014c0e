(** The literals that Frama-C would misread. *)

type reading =
  | Right
  | Respelt of Cabs.expression  (** what it means, in a form that is read rightly *)
  | Refused of C_wording.construct

val read : like:Cabs.expression -> Cabs.constant -> reading
