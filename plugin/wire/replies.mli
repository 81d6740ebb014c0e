(** The replies to a load. *)

(** What is loaded now. *)
val loaded : unit -> Wire.t

val load_failure : Load_failure.t -> Wire.t
