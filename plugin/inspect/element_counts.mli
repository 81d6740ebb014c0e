(** WP measures memory in scalars, where C counts elements. *)

(** How many elements hold that many scalars, for the array that the named function of WP's shifts a pointer in. *)
val of_scalars : shift:string -> Wp.Lang.F.term -> Wp.Lang.F.term option
