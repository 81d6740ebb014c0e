open Cil_types

type t = {
  functions : kernel_function list;
  is_whole : bool;
  is_from_entry : bool;
  groups : kernel_function list list;
  must_return : Kernel_function.Set.t;
}

type description = {
  kf : kernel_function;
  must_return : bool;
  recursive_group : string list;
  reinterprets_memory : bool;
  follows_links : bool;
  fingerprint : string;
  basis : Basis.t;
}

let of_plan (plan : Plan.t) =
  let everything = Funcs.user_code () in
  let named = List.map Funcs.find plan.functions in
  let roots = if named = [] then everything else named in
  (* A ghost function is part of its caller's proof. *)
  let comes_along kf = plan.with_callees || (Kernel_function.get_vi kf).vghost in
  let wanted = Kernel_function.Set.of_list (roots @ List.filter comes_along (Calls.closure roots)) in
  let functions = List.filter (fun kf -> Kernel_function.Set.mem kf wanted) everything in
  {
    functions;
    is_whole = named = [];
    is_from_entry = plan.from_entry;
    groups = Calls.groups functions;
    must_return = Termination.must_return ();
  }

let only names scope =
  let functions = List.filter (fun kf -> List.mem (Funcs.name kf) names) scope.functions in
  { scope with functions; is_whole = false; groups = Calls.groups functions }

let group_of scope kf =
  match List.find_opt (List.memq kf) scope.groups with Some group when Calls.is_recursive group -> group | _ -> []

let context scope kf : Obligation.context = { kf; is_bytewise = scope.is_from_entry }

let function_findings scope kf obligations =
  if Funcs.is_generated kf then []
  else
    Control_flow.findings ~group:(group_of scope kf) kf
    @ Trust.in_function kf @ Model_extensions.findings (context scope kf) @ Memory_use.findings kf
    @ Obligations.findings obligations @ Acsl_subset.in_function kf @ C_subset.in_function kf

let shared_findings scope =
  let annotations = Funcs.user_annotations () in
  let is_definition = function Dfun_or_pred _ -> true | other -> Compat.nested_annotations other <> [] in
  (* WP gives the provers all the definitions of an axiomatic, or none. *)
  let has_body = function Dfun_or_pred ({ l_body = LBnone; _ }, _) -> false | other -> is_definition other in
  let siblings = List.filter has_body (List.concat_map Compat.nested_annotations annotations) in
  let facts = siblings @ List.filter (fun a -> not (is_definition a)) annotations in
  let defined = if scope.is_whole then Funcs.user_definitions () else [] in
  let used = defined @ (Uses.of_functions scope.functions).logic @ (Uses.of_annotations facts).logic in
  Trust.callees scope.functions @ Trust.logic ~used
  @ Acsl_subset.around (List.filter (fun kf -> not (Funcs.is_generated kf)) scope.functions) ~used
  @ C_subset.in_declarations scope.functions @ Guards.findings scope.functions
  @ Attributes.findings ~from_entry:scope.is_from_entry
    (List.filter (fun kf -> not (Funcs.is_generated kf)) scope.functions)

let describe (scope : t) ~fingerprint ~basis kf =
  {
    kf;
    must_return = Kernel_function.Set.mem kf scope.must_return;
    recursive_group = List.map Funcs.name (group_of scope kf);
    reinterprets_memory = Model_extensions.reinterprets_memory kf;
    follows_links = Linked_structures.follows_links ~is_recursive:(List.length (group_of scope kf) > 0) kf;
    fingerprint = fingerprint kf;
    basis = basis kf;
  }
