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
  | Libc_unchecked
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
  | Bytes_forgotten
  | Inline_asm
  | Indirect_call
  | Unsequenced
  | Unconstrained_assigns
  | Exists_over_implication
  | Tautology
  | Separated_alone
  | Unsupported of { instead : string }

type t = {
  kind : kind;
  owner : Cil_types.kernel_function option;
  loc : Cil_types.location;
  text : string;
  detail : string option;
  subject : string option;
}

let make ?owner ?detail ?subject kind loc text = { kind; owner; loc; text; detail; subject }
let at owner stmt ?detail ?subject kind = make ~owner ?detail ?subject kind (Stmts.loc stmt) (Stmts.head stmt)

let unsupported ?owner ?subject ~why ~instead loc text =
  make ?owner ~detail:why ?subject (Unsupported { instead }) loc text
