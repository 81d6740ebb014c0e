(** The text that a function of the [printf] family writes. *)

(** For a format and its arguments. It checks the strings among them, and tells [on_string] the bytes of each and of the
    format. [is_read] says that the program goes on to use the text. [None] if the text is not known. *)
val render :
  ?on_string:(Datum.scalar * Number.t -> unit) ->
  is_read:bool ->
  Run_state.t ->
  text:string Lazy.t ->
  Datum.scalar ->
  Datum.scalar list ->
  string option

(** The width of the integer that a length modifier, such as [hh], stands for. *)
val bits_of : string -> int
