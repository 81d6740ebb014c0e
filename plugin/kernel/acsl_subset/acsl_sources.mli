(** Applies {!Acsl_syntax} to each source as it is parsed, and remembers what was refused. *)

type holder =
  | Contract of string  (** of the function with this name in the source *)
  | Body of string
  | Definition of string  (** of logic *)
  | Lemma

val file : Cabs.file -> Cabs.file
val refused : holder -> (Cil_types.location * Acsl_wording.fault) list
