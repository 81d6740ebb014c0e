(** Words the refusal of a construct of ACSL. The kernel decides what is refused, and no text here can undo that. *)

type construct =
  | Unknown_form
  | Real_form
  | Real_too_large
  | Inexact_real
  | Integer_form
  | Character_form
  | String_escape
  | Wide_string
  | String_in_definition
  | Set_value
  | Sum_of_ranges
  | Set_of_indices
  | Repeated_cells
  | Named_set
  | Real_range
  | Model_field
  | Lambda
  | Type_tag
  | Builtin of string
  | Counts_bytes
  | Cast_to_bool
  | Narrow_address
  | Pointer_cast
  | Aggregate_cast
  | Volatile_location
  | Union_members
  | Last_value
  | Outside_member
  | Variable_length
  | Union_update
  | Polymorphic_instance
  | Typed_elements
  | Open_range_in_definition
  | Builtin_in_definition of string
  | Extension of string
  | Partial_frame
  | Restarted_loop
  | Dropped_loop
  | Two_meanings of string
  | Import

type fault = { text : string; construct : construct }

(** Why it is refused, and what to write instead. *)
val explain : construct -> string * string

(** Both, after the text. *)
val message : fault -> string

(** The head of a loop's frame for these behaviors. *)
val frame_for : string list -> string
