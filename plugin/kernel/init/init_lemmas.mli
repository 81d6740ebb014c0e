(** What WP has shown about initialisation, in this worker, beyond what the text shows. *)

open Cil_types

type lemma =
  | Invariant of stmt * Init_claim.t
  | Ensures of Init_claim.t
  | Returns of Init_claim.t  (** of members of [\result], under premises on the arguments and the result alone *)

val of_function : kernel_function -> lemma list
val establish : kernel_function -> lemma list -> unit

(** A condition on entry under which the function reads nothing uninitialised in the root. *)
val enough : kernel_function -> Parts.root -> Init_claim.t list option

val establish_enough : kernel_function -> Parts.root -> Init_claim.t list -> unit

(** These tell lemmas and conditions apart within one run. *)
val text : lemma -> string

val condition_text : Parts.root * Init_claim.t list -> string

(** All that is established of the function. *)
val describe : kernel_function -> string list

(** The claim of a [Returns], for a variable that holds the result and a reading of the formals. It is [\true] if the
    claim speaks of anything else. *)
val on_result : Init_claim.t -> result:term_lval -> formal:(term -> term) -> predicate

(** The label of the goals that try the lemma of this rank. No user can write it. *)
val label : int -> string

(** The ACSL name of every clause that has a [label], by which WP makes their goals alone. *)
val on_trial : string

val named : ?label:string -> predicate -> predicate
