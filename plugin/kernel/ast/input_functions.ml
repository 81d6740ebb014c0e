type role = Any_value | Assumption | Failure

let is_integer typ = match Compat.shape typ with Int _ -> true | _ -> false

let of_declaration kf =
  let name = Funcs.name kf and formals = Kernel_function.get_formals kf in
  let has prefix = Basics.starts_with ~prefix name in
  let is_number =
    match Compat.shape (Kernel_function.get_return_type kf) with Int _ | Enum _ | Float _ -> true | _ -> false
  in
  let has_body = Kernel_function.is_definition kf || List.mem (Funcs.source_name kf) (Exclusion.functions ()) in
  if has_body || not (Cil.is_empty_funspec (Compat.written_spec kf)) then None
  else
    match (name, formals) with
    | _, [] when is_number && (has "nondet_" || has "__VERIFIER_nondet_") -> Some Any_value
    | ("__VERIFIER_assume" | "__CPROVER_assume"), [ v ] when is_integer v.vtype -> Some Assumption
    | ("reach_error" | "__builtin_unreachable"), _ -> Some Failure
    | _ -> None

let role = Basics.memoised Kernel_function.get_id of_declaration
