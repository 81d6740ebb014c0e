(** Generates the goals of an earlier verification again, and describes those whose ids are asked for. *)

val find : Plan.t -> ids:string list -> bytes:int -> Wire.t
