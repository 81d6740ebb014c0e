(** Frama-C merges the definitions and lemmas of one name from several files if their texts agree, though an enumerator
    or a type in that text may differ between the files. *)

(** Call it on each file as it is parsed. *)
val note : Cabs.file -> unit

(** Such an enumerator or type, if several files hold this annotation. *)
val ambiguous_name : Cil_types.global_annotation -> string option
