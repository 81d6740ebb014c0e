(** No read of a local or of a new block before it is written: the pass that has WP prove it. *)

open Cil_types

(** What a worker is after. *)
type purpose =
  | Verdict
  | Own_reads  (** that none of them fails, with no lemma *)
  | Own_lemmas of Init_lemmas.lemma list  (** for its own verdict; each goal has the label of its lemma's rank *)
  | Callers_lemmas of Init_lemmas.lemma list
  | Enough of Parts.root * Init_claim.t list  (** that no read of the root fails, if this holds on entry *)

val aim_at : purpose -> unit

(** Before any other pass changes the code. *)
val add : kernel_function -> unit

(** The guards alone. *)
val guard : kernel_function -> unit

(** The roots that WP must follow for the function's own goals; [None] when the text settles everything. *)
val watched : kernel_function -> (Parts.root -> bool) option

(** Those for its reads alone, whatever its clauses say. *)
val watched_for_reads : kernel_function -> (Parts.root -> bool) option

(** Those that it must follow for its callers'. *)
val watched_for_callers : kernel_function -> Parts.root -> bool

(** The functions whose bodies the proof of this one may use. *)
val helpers : kernel_function -> kernel_function list
