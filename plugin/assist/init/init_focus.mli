(** Chooses the memory whose initialisation WP is told about. A wrong choice only makes a proof slow, or fail. *)

open Cil_types

(** The roots that WP must follow for the function's own goals; [None] when the text settles everything. *)
val watched : kernel_function -> (Parts.root -> bool) option

(** Those for its reads alone, whatever its clauses say. *)
val watched_for_reads : kernel_function -> (Parts.root -> bool) option

(** Those that it must follow for its callers' goals. *)
val watched_for_callers : kernel_function -> Parts.root -> bool

(** The calls that may initialise one of the roots that pass [watched]. *)
val initialising_calls : watched:(Parts.root -> bool) -> kernel_function -> stmt list

(** The functions that may be worth a lemma, for the proof of this one. *)
val helpers : kernel_function -> kernel_function list

(** The facts to state for the function's own goals, or for the lemmas that its callers need. *)
val choose : for_callers:bool -> kernel_function -> Init_facts.focus option
