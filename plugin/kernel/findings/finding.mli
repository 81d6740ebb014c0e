(** A fact that the AST shows and that a proof does not: something assumed,
    skipped or too weak. The server decides what each kind means. *)

open Cil_types

type kind =
  | Admitted
  | Axiom
  | Ignored_annotation
  | Unchecked_dependencies
  | Ignored_attribute
  | Unbounded_write
  | Callback
  | Callee_outside_scope
  | Bodiless_callee
  | Bodiless_callee_without_frame
  | Input_function
  | Libc_contract
  | Libc_unchecked  (** a function of libc that is not in [Libc_table] *)
  | Libc_axioms
  | Locale
  | Logic_undefined
  | Logic_not_well_founded
  | Loop_without_variant
  | Goto_cycle
  | Recursion_without_decreases
  | Unreachable_code
  | Pointer_cast
  | Union_overlap
  | Bytes_forgotten  (** a union or a byte view that is modelled, with a loss that may explain an open goal *)
  | Inline_asm
  | Indirect_call
  | Unsequenced
  | Unconstrained_assigns
  | Exists_over_implication
  | Tautology
  | Separated_alone
  | Unsupported of { instead : string }  (** outside the stated subset; [detail] says why *)

type t = {
  kind : kind;
  owner : kernel_function option;
  loc : location;
  text : string;  (** the clause or code, short *)
  detail : string option;  (** the name or location that the message is about *)
  subject : string option;  (** the whole text concerned, where [text] is not *)
}

val make : ?owner:kernel_function -> ?detail:string -> ?subject:string -> kind -> location -> string -> t
val at : kernel_function -> stmt -> ?detail:string -> ?subject:string -> kind -> t

(** A construct that is not modelled. [why] is the entry's reason and [instead] its hint. *)
val unsupported : ?owner:kernel_function -> ?subject:string -> why:string -> instead:string -> location -> string -> t
