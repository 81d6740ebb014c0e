(** No read of a local or of a new block before it is written: the pass that has WP prove it. *)

open Cil_types

(** What the goals are to show. *)
type purpose =
  | Verdict
  | Own_reads  (** that none of them fails, with no lemma *)
  | Lemmas of { for_callers : bool; lemmas : Init_lemmas.lemma list }  (** each goal has the label of its rank *)
  | Enough of Parts.root * Init_claim.t list  (** that no read of the root fails, if this holds on entry *)

(** Before any other pass changes the code. *)
val add : focus:(for_callers:bool -> kernel_function -> Init_facts.focus option) -> purpose -> kernel_function -> unit

(** The guards alone. *)
val guard : kernel_function -> unit
