(** WP's formulas in the notation of C and ACSL. A variable that has several
    values in one sequent is written [i@Pre] or [i@12], after the line at which
    the value first holds; so is a cell of memory. *)

type t

(** Chooses the names for one sequent. Needs WP's context of its goal. WP
    names a result after its function: that of [owner] becomes [\result]. *)
val create : owner:string option -> Wp.Conditions.sequent -> t

(** Parts past [size] nodes become an ellipsis. *)
val show : t -> size:int -> Wp.Lang.F.term -> string

(** The conjuncts, without what C's types and WP's model of memory always give. *)
val facts : Wp.Lang.F.term -> Wp.Lang.F.term list

(** What the memories [M1], [M2]... that the text mentions stand for. *)
val legend : t -> string -> string list
