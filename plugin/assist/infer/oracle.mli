(** Quick answers on symbolic formulas, from one Z3 process. They only steer
    the search: its memory model is simpler than WP's, which has the last word. *)

exception Out_of_time

(** Runs the work with a prover at hand, for the steps that it takes in about that much time. *)
val with_prover : seconds:float -> (unit -> 'a) -> 'a

(** Gives what is known of a logic function or predicate on some arguments. *)
val define : string -> (Sym.t list -> Sym.t) -> unit

(** Whether the facts are shown to imply the goal. *)
val proves : Sym.t list -> Sym.t -> bool

(** A measure of the work so far that does not depend on the machine. *)
val questions_asked : unit -> int

val is_feasible : Sym.t list -> bool

(** The formulas, less those that follow from the rest and the facts. Later ones go first. *)
val without_redundant : Sym.t list -> Sym.t list -> Sym.t list

(** The items whose goal the facts are shown to imply. *)
val provable : Sym.t list -> goal:('a -> Sym.t) -> 'a list -> 'a list
