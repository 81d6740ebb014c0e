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

let explain =
  let in_decimal = "Write it in decimal, with no suffix."
  and as_numbers = "State its size or its characters as numbers." in
  let not_followed = "WP does not follow this cast, and would give it one value for all values of its variables" in
  let in_definition what =
    (Printf.sprintf "in a definition, WP takes %s to be false" what, "Write it in the clause itself.")
  in
  function
  | Unknown_form -> ("this form of ACSL is not modelled", "Say it in another way.")
  | Real_form -> ("this form of real constant is not modelled", in_decimal)
  | Real_too_large -> ("this constant is too large for a float or a double", in_decimal)
  | Inexact_real -> ("Frama-C may round this constant wrongly", in_decimal)
  | Integer_form -> ("this is no integer constant of C", "Write it in decimal, with no leading 0.")
  | Character_form ->
    ( "Frama-C misreads a character constant with an unknown escape, a long escape or several characters",
      "Write its value as a number." )
  | String_escape -> ("Frama-C may misread a numeric or unknown escape in a string of an annotation", as_numbers)
  | Wide_string -> ("Frama-C misreads wide strings in annotations", as_numbers)
  | String_in_definition -> ("a string in a definition is not modelled", "State its characters.")
  | Set_value -> ("a set as a value is not modelled", "Write the set out, or define a predicate for membership.")
  | Sum_of_ranges ->
    ("WP takes a sum of ranges to hold elements even when one range is empty", "Use one range, or a `\\forall`.")
  | Set_of_indices -> ("WP drops the indices of this set that lie outside the array", "Use a range.")
  | Repeated_cells ->
    ("WP takes a cell to be outside this set if any index outside it names that cell", "Use a range, or a bare index.")
  | Named_set -> ("WP gives all uses of a set that `\\let` names the same element", "Write the set at each use.")
  | Real_range -> ("a range of reals is not modelled", "Compare with its bounds.")
  | Model_field -> ("model fields are not modelled", "Use a ghost variable.")
  | Lambda -> ("`\\lambda` is not modelled", "Define a logic function.")
  | Type_tag -> ("type tags are not modelled", "Use a member as the tag.")
  | Builtin name ->
    ( Printf.sprintf "`%s` is not modelled in this form" name,
      "Define a logic function of your own, recursive if need be." )
  | Counts_bytes -> ("WP's memory counts scalars, and this counts bytes", "Use `\\valid` over a range of elements.")
  | Cast_to_bool -> ("WP truncates a value that is cast to `_Bool`", "Compare it with 0.")
  | Narrow_address -> ("WP does not cut an address to a narrower type", "Cast it to `uintptr_t` first.")
  | Pointer_cast -> (not_followed, "Keep the pointer's own type.")
  | Aggregate_cast -> (not_followed, "Remove the cast.")
  | Volatile_location -> ("WP gives a volatile location one value for all values of its variables", "Speak of a copy.")
  | Union_members ->
    ("WP takes two members of a union to have different addresses", "Speak of the address of the whole union.")
  | Last_value -> ("here WP would read the parameter's last value, and a caller its first", "Name the parameter alone.")
  | Outside_member ->
    ("this leaves its member, and WP does not lay members out as C does", "Name each member that is meant.")
  | Variable_length -> ("Frama-C takes a variable-length array for a pointer", "Speak of its cells and its length.")
  | Union_update -> ("WP would keep the other members of this union", "Speak of the member that is set.")
  | Polymorphic_instance ->
    ( "at a type variable, WP lets a bound variable leave its C type, and tells +0.0 from -0.0",
      "Write the definition for this type." )
  | Typed_elements ->
    ( "WP lets the parts of this list, set, union or structure with bit-fields leave their type",
      "Use `integer` values, and bound them." )
  | Open_range_in_definition -> in_definition "an open range"
  | Builtin_in_definition name -> in_definition ("`" ^ name ^ "`")
  | Extension name -> (Printf.sprintf "the extension `%s` is not modelled" name, "Remove it.")
  | Partial_frame ->
    ( "this loop has a frame only for some behaviors, and WP relies on it in the others",
      "Add a `loop assigns` without `for`." )
  | Restarted_loop ->
    ( "a goto starts this loop again, and the analyses would keep its first LoopEntry",
      "Put the label on a statement before the loop." )
  | Dropped_loop -> ("Frama-C drops a `do` loop whose test is constant, and its labels with it", "Use a C label.")
  | Two_meanings name ->
    ( Printf.sprintf "several files define this, and %s is not the same in all of them" name,
      "Give each file's definition a name of its own." )
  | Import -> ("the axioms of an imported theory are not seen", "Define its symbols in ACSL.")

let message { text; construct } =
  let why, instead = explain construct in
  Printf.sprintf "%s: %s. %s" text why instead

let frame_for names = Printf.sprintf "for %s: loop assigns" (String.concat ", " (List.sort_uniq compare names))
