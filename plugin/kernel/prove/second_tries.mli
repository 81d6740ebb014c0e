(** What becomes of a function's goals after short attempts in which some were a [Light_goal]. *)

type goal = { outcome : Attempts.outcome; was_light : bool; try_whole : unit -> Attempts.outcome }

(** The open ones are tried whole, until a few have failed; or postponed, if [hurried]. *)
val conclude : hurried:bool -> goal list -> Attempts.outcome list
