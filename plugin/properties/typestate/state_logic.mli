(** An object's state in ACSL. It is a logic function of the object's address
    and of a ghost clock, which advances whenever some state changes. So it
    needs no axiom, and the program's types stay as they are. *)

open Cil_types

type t

val create : Machine.t -> t
val clock : t -> varinfo

(** The object is in one of the states, at the label. *)
val is_in : t -> ?label:logic_label -> int list -> term -> predicate

(** The object's state is what it was at the label. *)
val unchanged : t -> since:logic_label -> term -> predicate

val for_all_objects : t -> (term -> predicate) -> predicate

(** The statement that advances the clock. *)
val tick : t -> location -> stmt

(** Whether some annotation uses [\in_state] for this machine, out of all those given. *)
val is_mentioned : Machine.t list -> Machine.t -> bool

(** Gives each [\in_state] its meaning. Refuses one that has none. *)
val translate : t list -> unit

(** Whether the function's postconditions speak of a state. *)
val is_promised_by : t -> kernel_function -> bool
