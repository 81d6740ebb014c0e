(** The linear equations that some states have in common. *)

(** Each state gives the variables, in their order, values that may be symbolic. *)
val equations : Sym.t list -> Sym.t list list -> Sym.t list
