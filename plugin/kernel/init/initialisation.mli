(** No read of a local or of a new block before it is written: the pass that has WP prove it. *)

open Cil_types

(** What a worker is after. *)
type purpose =
  | Verdict
  | Own_reads  (** that none of them fails, with no lemma *)
  | Lemmas of { for_callers : bool; lemmas : Init_lemmas.lemma list }  (** each goal has the label of its rank *)
  | Enough of Parts.root * Init_claim.t list  (** that no read of the root fails, if this holds on entry *)

val aim_at : purpose -> unit

(** Before any other pass changes the code. *)
val add : kernel_function -> unit

(** The guards alone. *)
val guard : kernel_function -> unit

(** The functions whose bodies the proof of this one may use. *)
val helpers : kernel_function -> kernel_function list
