type t =
  | Attribute
  | Bool_value
  | Const_write
  | Dangling
  | Difference
  | Division_by_zero
  | Float_to_int
  | Function_pointer
  | Index_bound
  | Initialisation
  | Not_finite
  | Leak
  | Mem_access
  | Member_bound
  | Alignment
  | Comparison
  | Restrict
  | Shift
  | Signed_overflow
  | Static_bound
  | Stray_pointer
  | Effective_type
  | Termination
  | Unsequenced
  | Unsigned_overflow
  | Volatile_access
  | Other of string

let names =
  [
    (Attribute, "attribute");
    (Bool_value, "bool_value");
    (Const_write, "const_write");
    (Dangling, "dangling_pointer");
    (Difference, "differing_blocks");
    (Division_by_zero, "division_by_zero");
    (Float_to_int, "float_to_int");
    (Function_pointer, "function_pointer");
    (Index_bound, "index_bound");
    (Initialisation, "initialization");
    (Not_finite, "is_nan_or_infinite");
    (Leak, "leak");
    (Mem_access, "mem_access");
    (Member_bound, "member_bound");
    (Alignment, "pointer_alignment");
    (Comparison, "ptr_comparison");
    (Restrict, "restrict");
    (Shift, "shift");
    (Signed_overflow, "signed_overflow");
    (Static_bound, "static_bound");
    (Stray_pointer, "stray_pointer");
    (Effective_type, "strict_aliasing");
    (Termination, "termination");
    (Unsequenced, "unsequenced");
    (Unsigned_overflow, "unsigned_overflow");
    (Volatile_access, "volatile_access");
  ]

let name = function Other name -> name | kind -> List.assq kind names
let of_name name = Option.fold ~none:(Other name) ~some:fst (List.find_opt (fun (_, own) -> own = name) names)
