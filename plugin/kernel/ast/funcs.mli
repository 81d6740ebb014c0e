(** What the analyses need to know of a function. *)

open Cil_types

val name : kernel_function -> string

(** Before the kernel renamed it to tell it from a static namesake. *)
val source_name : kernel_function -> string

(** Refuses an unknown name, and suggests the known ones. *)
val find : string -> kernel_function

val find_opt : string -> kernel_function option

(** Where it is defined, or else declared. *)
val loc : kernel_function -> location

(** Has a body outside libc. *)
val is_user_code : kernel_function -> bool

(** Whether other files can call it: it is not static, or its address is taken. *)
val is_exposed : kernel_function -> bool

(** Every function with a body outside libc, in source order. *)
val user_code : unit -> kernel_function list

(** Belongs to Frama-C's libc or its built-ins, and the user added no clause. *)
val is_libc : kernel_function -> bool

(** The places of a contract's clauses. *)
val clause_locs : funspec -> location list

(** Marks a function that the plug-in generated: its shape raises no finding. *)
val mark_generated : kernel_function -> unit

val is_generated : kernel_function -> bool

(** Marks ghost state that the plug-in generated: no contract need describe it. *)
val mark_generated_variable : varinfo -> unit

val is_generated_variable : varinfo -> bool

val is_declared_noreturn : kernel_function -> bool

(** Declared noreturn, or promises [\false]. *)
val never_returns : kernel_function -> bool

val statements : kernel_function -> stmt list
val last_line : kernel_function -> int

(** Some [assigns] clause covers every call. *)
val has_assigns : kernel_function -> bool

(** The [requires], [assumes] and postconditions of all behaviors. *)
val predicates : funspec -> toplevel_predicate list

(** Each [requires], under the [assumes] of its behavior. The body may not assume one that is a [check]. *)
val preconditions : ?only_assumed:bool -> kernel_function -> predicate list

(** The annotations of the body, in statement order. *)
val code_annotations : kernel_function -> (stmt * code_annotation) list

(** Global annotations outside libc, with axiomatics opened. *)
val user_annotations : unit -> global_annotation list

val annotation_loc : global_annotation -> location

(** Whether the place is on one of the definition's lines. *)
val encloses : kernel_function -> location -> bool

val is_result : varinfo -> bool
(** The variable in which the kernel gathers what a function returns. Only newer versions mark it as temporary. *)

(** The [void *] formals of [memcpy] and its kin, by the function's name. *)
val untyped_formals : string -> string list

(** The logic functions and predicates among [user_annotations]. *)
val user_definitions : unit -> logic_info list

val statement : identified_predicate -> predicate

(** Those that the contract has now, with none that Frama-C would invent. *)
val behaviors : kernel_function -> funbehavior list

(** Its [ensures] clauses. *)
val on_return : funbehavior -> identified_predicate list

(** Of every behavior, with the [exits] clauses. *)
val postconditions : kernel_function -> predicate list
