open Cabs

let names (keyword, args) =
  let promise e =
    match e.expr_node with
    | VARIABLE name | CALL ({ expr_node = VARIABLE name; _ }, _, _) -> (
        match C_lists.without_underscores name with
        | "aconst" -> Some "const"
        | ("noreturn" | "const" | "pure" | "nonnull" | "returns_nonnull") as name -> Some name
        | _ -> None)
    | _ -> None
  in
  if keyword = "__attribute__" then List.filter_map promise args else []

let of_specifier = List.filter_map (function SpecAttr attribute -> Some attribute | _ -> None)

let of_parameter (specifier, (_, declarator, attributes, _)) =
  match (declarator, C_syntax.spine declarator) with
  | (PTR _ | ARRAY _), (own, []) -> of_specifier specifier @ attributes @ own
  | _ -> []

let of_names specifier declared =
  let is_function (_, declarator, _, _) = C_syntax.declares_function declarator in
  let of_name (_, declarator, attributes, _) =
    match C_syntax.spine declarator with
    | own, [ parameters ] -> attributes @ own @ List.concat_map of_parameter parameters
    | _ -> attributes
  in
  (if List.for_all is_function declared then of_specifier specifier else [])
  @ List.concat_map of_name (List.filter is_function declared)

let placed = function
  | FUNDEF (_, (specifier, name), _, _, _) -> of_names specifier [ name ]
  | DECDEF (_, (specifier, names), _) -> of_names specifier (List.map fst names)
  | _ -> []
