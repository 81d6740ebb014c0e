(** The text that a function of the [printf] family writes. *)

(** For a format and its arguments. It checks the strings among them. [None] if the text depends on an unknown. *)
val render : Run_state.t -> text:string Lazy.t -> Datum.scalar -> Datum.scalar list -> string option
