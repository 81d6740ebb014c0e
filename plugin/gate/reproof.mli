(** Proves again what WP proved with the help of an open goal, without that help, so that a known fault cannot hide a
    new one. A goal that falls may have served others, so this goes on until none falls. *)

(** After all proofs have ended. Each report holds only goals that were valid and are now open. *)
val run : Run.t -> Wp_stage.t -> on_report:(Wp_stage.report -> unit) -> unit
