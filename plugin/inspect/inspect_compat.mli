(** What differs between Frama-C releases, for the requests that only look. *)

open Cil_types

(** Calls the function on each value of a state of WP's, with the variable that holds it. *)
val iter_state : (varinfo option -> Wp.Lang.F.term -> unit) -> Wp.Mstate.state -> unit

(** The write or call that this part of an [assigns] goal is about. *)
val cause : Wp.Wpo.t -> stmt option
