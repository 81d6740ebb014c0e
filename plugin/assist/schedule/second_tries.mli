(** What becomes of a function's goals after short attempts in which some were a [Light_goal]. *)

type goal = { first : Attempt_queue.result; was_light : bool; try_whole : unit -> Attempt_queue.result }

(** The open ones are tried whole, until a few have failed; or postponed, if [postpones]. *)
val conclude : postpones:bool -> goal list -> Attempt_queue.result list
