(** Words the refusal of a construct of C. The kernel decides what is refused, and no text here can undo that. *)

type construct =
  | Named of string
  | Attribute
  | Promise_on_a_type
  | Early_packed
  | Old_style_definition
  | Nested_function
  | Global_assembly
  | Label_address
  | Computed_goto
  | Reentered_block
  | Case_range
  | Assigned_choice
  | Size_of_comma
  | Size_of_wide_string
  | Integer_form
  | Unsigned_in_c90
  | Float_form
  | Float_too_large
  | Character_escape
  | Character_too_large
  | Wide_character
  | Wide_string
  | Overriding_initialiser
  | Self_in_initialiser
  | Hidden_name
  | Large_enumerator
  | Wide_bit_field
  | Zero_length_member
  | Covered_member
  | Lowered_alignment
  | Local_bit_fields
  | Avr_bit_field
  | Inner_pack
  | Inner_pragma
  | Other_declaration of Cil_types.location
  | Other_type
  | Other_inline_definition
  | Excluded_definition
  | Long_double of Cil_types.kernel_function
  | Contraction
  | Excess_precision
  | Narrow_double

type t = { why : string; instead : string }

(** Given the text that is refused, which may be only a name. *)
val explain : string -> construct -> t

(** {2 The text that is refused} *)

val statement : Cabs.statement -> string
val initialiser : Cabs.init_expression -> string
val members : Cil_types.fieldinfo list -> string
val shortened : string -> string
