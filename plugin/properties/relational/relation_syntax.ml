open Logic_ptree

type call = { callee : string; depth : int; args : lexpr list; result : string; is_repeated : bool }

type t = {
  name : string option;
  text : string;
  binders : quantifiers;
  pure_calls : call list;
  calls : (string * call) list;
  formula : lexpr;
}

let result_name id = "\\callresult(" ^ id ^ ")"

let parse_call keyword args ~result =
  let depth, rest =
    match args with
    | first :: rest when Option.is_some (Parse_tree.integer first) -> (Option.get (Parse_tree.integer first), rest)
    | _ -> (1, args)
  in
  match rest with
  | callee :: args ->
    { callee = Parse_tree.identifier ~what:"a function's name" callee; depth; args; result; is_repeated = false }
  | [] -> Refusal.refuse "%s names no function" keyword

(* Each call runs once, before the formula is read, so its arguments cannot
   depend on a variable that the formula binds or on a state that it picks. *)
let extract_pure_calls found =
  let structures = Hashtbl.create 4 in
  let rec visit ~bound ~elsewhere tree =
    let under names = Parse_tree.map_children (visit ~bound:(names @ bound) ~elsewhere) tree in
    match tree.lexpr_node with
    | PLapp ("\\callpure", [], args) ->
      if elsewhere then Refusal.refuse "\\callpure under \\at is not supported";
      Option.iter
        (Refusal.refuse "\\callpure on %s, which is not bound by the leading \\forall, is not supported")
        (List.find_opt (fun name -> List.mem name bound) (Parse_tree.names tree));
      let result = Parse_tree.show tree and structure = List.map Parse_tree.show (Parse_tree.subtrees tree) in
      (* The printer may leave out parentheses. *)
      if Hashtbl.find_all structures result |> List.exists (( <> ) structure) then
        Refusal.refuse "two different calls are both printed as %s: write one of them in another way" result;
      Hashtbl.add structures result structure;
      let call = parse_call "\\callpure" (List.map (visit ~bound ~elsewhere) args) ~result in
      let repeat known = if known.result = result then { known with is_repeated = true } else known in
      found :=
        if List.exists (fun known -> known.result = result) !found then List.map repeat !found else !found @ [ call ];
      Parse_tree.replace tree (PLvar result)
    | PLapp ("\\callresult", [], [ id ]) ->
      Parse_tree.replace tree (PLvar (result_name (Parse_tree.identifier ~what:"a call's identifier" id)))
    | PLapp ((("\\callset" | "\\call") as keyword), _, _) ->
      Refusal.refuse "%s is supported only as \\callset(\\call(...), ...) ==> P, after the leading \\forall" keyword
    | PLforall (names, _) | PLexists (names, _) | PLlambda (names, _) | PLcomprehension (_, names, _) ->
      under (List.map snd names)
    | PLlet (name, _, _) -> under [ name ]
    | PLat _ | PLold _ -> Parse_tree.map_children (visit ~bound ~elsewhere:true) tree
    | _ -> under []
  in
  visit ~bound:[] ~elsewhere:false

let rec leading_binders tree =
  match tree.lexpr_node with
  | PLforall (binders, body) ->
    let more, body = leading_binders body in
    (binders @ more, body)
  | _ -> ([], tree)

let split_callset tree =
  match tree.lexpr_node with
  | PLimplies ({ lexpr_node = PLapp ("\\callset", [], calls); _ }, formula)
  | PLapp ("\\rela", [], [ { lexpr_node = PLapp ("\\callset", [], calls); _ }; formula ]) ->
    (calls, formula)
  | _ -> ([], tree)

let require_distinct what names =
  let rank = Basics.counter () in
  Option.iter (Refusal.refuse "the %s %s is used twice" what) (List.find_opt (fun name -> rank name > 1) names)

let parse trees =
  let name, tree =
    match trees with
    | [ { lexpr_node = PLnamed (name, tree); _ } ] -> (Some name, tree)
    | [ { lexpr_node = PLapp ("\\name", [], [ name ]); _ }; tree ] ->
      (Some (Parse_tree.identifier ~what:"a name" name), tree)
    | [ tree ] -> (None, tree)
    | _ -> Refusal.refuse "one formula is expected"
  in
  let binders, body = leading_binders tree in
  let callset, formula = split_callset body and pure_calls = ref [] in
  let extract = extract_pure_calls pure_calls in
  let call tree =
    match tree.lexpr_node with
    | PLapp ("\\call", [], (_ :: _ :: _ as args)) ->
      let id = Parse_tree.identifier ~what:"a call's identifier" (List.hd (List.rev args)) in
      (id, parse_call "\\call" (List.map extract (Basics.take (List.length args - 1) args)) ~result:(result_name id))
    | _ -> Refusal.refuse "'%s' is not of the form \\call(f, arguments, id)" (Parse_tree.show tree)
  in
  let calls = List.map call callset in
  let formula = extract formula in
  require_distinct "identifier" (List.map fst calls);
  require_distinct "variable" (List.map snd binders);
  { name; text = Parse_tree.show tree; binders; pure_calls = !pure_calls; calls; formula }

let relations = Declaration.register "relational" ~parse
