(** Rewrites parsed ACSL, before it is typed, where the kernel would fold or misread it. The meaning is kept. What
    cannot be repaired is left as it is, and passed to [refuse]. *)

open Logic_ptree

type refuse = location -> Acsl_wording.fault -> unit

val lexpr : refuse -> lexpr -> lexpr
val spec : refuse -> spec -> spec
val code_annot : refuse -> code_annot -> code_annot

(** [refuse] is given the name of the definition, or [None] in a lemma. *)
val decl : (string option -> refuse) -> decl -> decl

(** {2 What the C declarations say of a name} *)

val note_bool_type : string -> unit
val may_be_bool_type : string -> bool
val is_enumerator : string -> bool
val note_enumerator : string -> unit

(** The names of its functions, predicates and lemmas. *)
val declared : Logic_ptree.decl -> string list
