(** Adds a journal entry's clause or global annotation to the AST. Each function
    gives [false] when the same is there already, and refuses one that is at
    fault before it changes anything. *)

open Cil_types

(** [kind] is [requires], [assigns] and so on. *)
val add_to_contract : kernel_function -> label:string -> kind:string -> Wire.t -> bool

(** [kind] is [assert], [loop_invariant], [loop_assigns] or [loop_variant]. *)
val add_to_stmt : kernel_function -> stmt -> label:string -> kind:string -> Wire.t -> bool

val add_global : kernel_function -> string -> bool

(** The names that the text of a global annotation declares. *)
val declared_names : string -> string list

(** Puts a global just before the function. *)
val insert_global : kernel_function -> global -> unit
