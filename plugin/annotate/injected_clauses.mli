(** Adds a journal entry's clause or global annotation to the AST. Each function
    gives [false] when the same is there already, and refuses one that is at
    fault before it changes anything. *)

open Cil_types

val add_to_contract : kernel_function -> label:string -> ?behavior:string -> Entry.clause -> bool

(** With its [assumes] clauses. *)
val add_behavior : kernel_function -> name:string -> string list -> bool

(** [complete behaviors] or [disjoint behaviors]; of all named ones if the list is empty. *)
val add_coverage : kernel_function -> label:string -> Clause_kind.t -> string list -> bool

val add_to_stmt : kernel_function -> stmt -> label:string -> Entry.clause -> bool
val add_global : kernel_function -> string -> bool

(** The names that the text of a global annotation declares. *)
val declared_names : string -> string list

(** Puts a global just before the function. *)
val insert_global : kernel_function -> global -> unit
