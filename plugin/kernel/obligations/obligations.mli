(** The obligations of a function, at every level, beside those on arithmetic and validity that {!Guards} adds. Each
    exists because of an {!Operation}; an analysis can only discharge it. *)

type t = {
  all : Obligation.t list;
  witness : Witness.t;  (** the variables that their formulas read *)
}

(** It changes nothing. *)
val of_function : Obligation.context -> t

(** States each formula for WP. *)
val install : Cil_types.kernel_function -> t -> unit

val findings : t -> Finding.t list
