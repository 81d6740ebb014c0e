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

let explain text construct =
  let avoid = "Write it another way (docs/subset.md lists what is modelled), or justify this id." in
  let once = "Initialise each part once, with a designator for all or for none, and assign beforehand." in
  let mask = "Keep it in a whole integer, with a mask." in
  let refused ?(instead = avoid) format =
    Printf.ksprintf (fun what -> { why = what ^ " is not modelled"; instead }) format
  in
  match construct with
  | Named what -> refused "%s" what
  | Attribute -> refused "the attribute %s" text
  | Promise_on_a_type ->
    refused "the attribute %s on a type, a member or a variable" text ~instead:"Put it on the function itself."
  | Early_packed ->
    refused "the attribute packed or aligned in this place"
      ~instead:"Write it after the keyword struct or union, the closing brace or the member's name."
  | Old_style_definition ->
    refused "a definition with no prototype, whose arguments are not converted,"
      ~instead:"Declare the parameters' types in the parameter list."
  | Nested_function -> refused "a nested function"
  | Global_assembly -> refused "assembly outside a function"
  | Label_address -> refused "the address of a label"
  | Computed_goto -> refused "a computed goto"
  | Reentered_block ->
    refused "a jump that lets a path enter the scope of a local twice"
      ~instead:"Declare the local before the labels, at the start of the function."
  | Case_range -> refused "a case range whose ends are not plain int constants of one sign"
  | Assigned_choice ->
    refused "the assignment of a `?:` whose arms differ in sign, or are an integer and a float,"
      ~instead:"Cast the whole choice to the target's type, or cast both arms to one type."
  | Size_of_comma -> refused "the size of a comma expression"
  | Size_of_wide_string -> refused "the size of a wide string"
  | Integer_form -> refused "this form of integer constant"
  | Unsigned_in_c90 -> refused "a decimal constant with no suffix U that C90 makes unsigned"
  | Float_form -> refused "this form of floating constant"
  | Float_too_large -> refused "a floating constant that is too large for its type"
  | Character_escape -> refused "a character escape that does not fit a char"
  | Character_too_large -> refused "a character constant that does not fit an int"
  | Wide_character -> refused "a wide character constant outside ASCII"
  | Wide_string -> refused "a wide string outside ASCII"
  | Overriding_initialiser -> refused "an initialiser that may override an earlier one" ~instead:once
  | Self_in_initialiser -> refused "a use of %s in a call, an assignment or a choice within its own initialiser" text
  | Hidden_name -> refused "the %s, which hides another of that name," text ~instead:"Rename it."
  | Large_enumerator ->
    refused "the enumerator %s, which does not fit an int," text
      ~instead:"Give it a plain unsigned literal as its value, or make it a macro."
  | Wide_bit_field -> refused "the bit-field %s, which is wider than an int," text ~instead:mask
  | Zero_length_member ->
    refused "the member %s, of length 0 under -fstrict-flex-arrays=3," text ~instead:"Declare it with []."
  | Covered_member ->
    refused "the member %s, an array of no length with other data behind it," text ~instead:"Give it a length."
  | Lowered_alignment ->
    refused "the type %s, which lowers an alignment," text ~instead:"Use a packed structure, or memcpy."
  | Local_bit_fields ->
    refused
      "a local or anonymous type with packed, aligned or unnamed bit-fields, a packed _Alignas, two alignments, or a \
       `#pragma pack` wider than its members,"
      ~instead:"Give it a name outside functions, so that the compiler can confirm its layout."
  | Avr_bit_field -> refused "a bit-field on AVR" ~instead:mask
  | Inner_pack -> refused "#pragma pack between braces" ~instead:"Move it outside the function or type."
  | Inner_pragma -> refused "%s" text ~instead:"Remove it, or justify this id."
  | Other_declaration loc ->
    refused "a declaration of %s that differs from another unit's, in %s," text
      (Filename.basename (Compat.file_of_loc loc))
      ~instead:"Declare it once, in a header that every unit includes."
  | Other_type -> refused "the type %s, which another unit defines with other qualifiers," text ~instead:"Rename one."
  | Other_inline_definition ->
    refused "an external definition of %s that differs from an inline one" text
      ~instead:"Give both one body in a header, or make the inline definition static."
  | Excluded_definition ->
    refused "an excluded definition of %s, which calls may run in place of the one analysed," text
      ~instead:"Do not exclude its file, or justify this id."
  | Long_double kf ->
    { why = "long double is not modelled, so WP proves nothing about " ^ Funcs.name kf; instead = "Use double." }
  | Contraction ->
    refused "the compiler may fuse this sum with the product that feeds it and round once, which"
      ~instead:
        "Build with -ffp-contract=off and give the compilation database, or keep the product in a volatile variable."
  | Excess_precision ->
    refused "the x87 unit may keep more precision in this value than its type has, which"
      ~instead:"Build with -msse2 -mfpmath=sse and give the compilation database, or justify this id."
  | Narrow_double -> refused "a double of 32 bits" ~instead:"Use float, and give each floating constant the suffix f."

let statement s = Basics.one_line (Format.asprintf "%a" Cprint.print_statement s)
let initialiser init = Basics.one_line (Format.asprintf "%a" Cprint.print_init_expression init)

let members fields =
  String.concat ", "
    (List.filter (( <> ) "") (List.map (fun (field : Cil_types.fieldinfo) -> field.forig_name) fields))

let shortened text = if String.length text > 120 then String.sub text 0 117 ^ "..." else text
