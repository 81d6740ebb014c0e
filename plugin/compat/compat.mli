(** What differs between Frama-C releases, with one implementation for each generation. A part outside the kernel keeps
    what only it needs in a module of the same form, whose name ends in [_compat]; no other module names a release. *)

open Cil_types

(** {2 Start-up and loading} *)

val on_main : (unit -> unit) -> unit

(** Sets the options that only this generation has. *)
val configure : unit -> unit

val source_file : string -> cpp:string -> args:string list -> File.file
val libc_dir : unit -> string

(** {2 Places and messages} *)

val unknown_loc : location
val make_loc : file:string -> line:int -> location

(** Absolute path; empty when the location is unknown. *)
val file_of_loc : location -> string

val line_of_loc : location -> int

(** Orders the locations of one translation unit. *)
val offset_of_loc : location -> int

val event_loc : Log.event -> location option
val event_text : Log.event -> string

(** {2 Types and code} *)

type shape =
  | Void
  | Int of ikind
  | Float of fkind
  | Ptr of typ
  | Array of typ * exp option
  | Fun of typ * typ list
  | Comp of compinfo
  | Enum of enuminfo
  | Opaque

(** A type's head constructor, typedefs unrolled. *)
val shape : typ -> shape

val typedef_of : typ -> typeinfo option
val pointer_to : typ -> typ
val int_type : typ
val void_type : typ
val char_type : typ

(** In bytes. *)
val alignment : typ -> int

val has_attribute : string -> attributes -> bool
val attribute_parameters : string -> attributes -> attrparam list
val integer_parameter : attrparam -> int option
val float_type : fkind -> typ
val type_attributes : typ -> attributes
val is_const : typ -> bool

(** [void (void)] *)
val procedure_type : typ

(** Of [char], behind any casts. *)
val is_string_literal : exp -> bool

(** A global's initialiser, unless it is a string literal. *)
val c_initializer : initinfo -> init option

val map_initializer : (init -> init) -> initinfo -> unit

type callee = Direct of varinfo | Indirect of exp
type call = { result : lval option; callee : callee; args : exp list }

val call_of_instr : instr -> call option
val make_call : loc:location -> lval option -> varinfo -> exp list -> instr

(** {2 Logic} *)

(** The operand of a cast or coercion. *)
val cast_operand : term -> term option

val term_conditional : term -> (predicate * term * term) option
val predicate_conditional : predicate -> (predicate * predicate * predicate) option

(** The declarations inside an axiomatic or a module. *)
val nested_annotations : global_annotation -> global_annotation list

(** A function's contract as it stands: the kernel invents nothing. *)
val written_spec : kernel_function -> funspec

(** Has the kernel invent the [assigns] of a function with no body. *)
val invent_assigns : kernel_function -> unit

val lval_of_term : term -> lval

type typer = {
  term : Logic_typing.Lenv.t -> Logic_ptree.lexpr -> term;
  predicate : Logic_typing.Lenv.t -> Logic_ptree.lexpr -> predicate;
  code_annot : location -> string list -> logic_type -> Logic_ptree.code_annot -> code_annotation;
  funspec : string list -> varinfo -> varinfo list option -> typ -> Logic_ptree.spec -> funspec;
  global : Logic_ptree.decl -> global_annotation option;
}

exception Ill_typed of string

(** An ACSL type checker for one scope. Its functions raise [Ill_typed]. *)
val typer :
  in_loop:bool ->
  find_var:(string option -> string -> logic_var) ->
  find_label:(string -> stmt ref) ->
  typer

(** {2 Analyses} *)

(** The runtime-error guards that WP can express, initialisation apart. *)
val guard_flags : unit -> RteGen.Flags.t

(** Has WP hand the goal's Why3 task to the named prover's driver. *)
val submit_to_why3 : Wp.Wpo.t -> prover:string -> bool Task.task

val load_driver : Why3.Whyconf.main -> Why3.Env.env -> Why3.Whyconf.config_prover -> Why3.Driver.driver
val driver_file : Why3.Whyconf.main -> Why3.Whyconf.config_prover -> string
val with_driver : Why3.Whyconf.config_prover -> string -> Why3.Whyconf.config_prover

(** The characters of a literal of [char], behind any casts, without its terminator. *)
val literal_text : exp -> string option
