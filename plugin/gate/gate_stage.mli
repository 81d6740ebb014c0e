(** The passes that a verification adds when its entries will be compared with a baseline. *)

(** [entry] is that of the level [program]. *)
val slices : Run.t -> entry:string option -> Slices.t list

(** After the proofs have ended, finds what the open goals hid. *)
val finish :
  Plan.wp -> Wp_stage.t -> on_calls:(Failing_calls.t list -> unit) -> on_reopened:(Wp_stage.report -> unit) -> unit
