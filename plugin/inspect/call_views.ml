let name kf = Wire.string (Funcs.name kf)

let is_indirect stmt =
  match Calls.of_stmt stmt with Some { callee = Direct _; _ } -> Stmts.is_alias stmt | _ -> true

let sites calls =
  let order (kf, stmt) =
    (Compat.file_of_loc (Stmts.loc stmt), Compat.line_of_loc (Stmts.loc stmt), Funcs.name kf, Stmts.id stmt)
  in
  let describe (kf, stmt) =
    Wire.obj
      [
        ("function", name kf);
        ("place", Wire.loc (Stmts.loc stmt));
        ("stmt_id", Wire.option Wire.int (Stmts.id stmt));
        ("indirect", Wire.bool (is_indirect stmt));
      ]
  in
  Wire.list describe (List.sort_uniq (fun a b -> compare (order a) (order b)) calls)

(* Each call in the user's code: its caller, its statement and a target. *)
let calls () =
  List.concat_map
    (fun kf -> List.map (fun (stmt, callee) -> (kf, stmt, callee)) (Calls.sites kf))
    (Funcs.user_code ())

let callers kf =
  List.filter_map (fun (caller, stmt, callee) -> if callee == kf then Some (caller, stmt) else None) (calls ())

let edges ~include_libc =
  let shown (_, _, callee) = include_libc || not (Funcs.is_libc callee) in
  Basics.unique_by (fun (caller, _, callee) -> (Funcs.name caller, Funcs.name callee)) (List.filter shown (calls ()))

let edge more (caller, stmt, callee) =
  Wire.obj ([ ("caller", name caller); ("callee", name callee); ("place", Wire.loc (Stmts.loc stmt)) ] @ more)

let unresolved functions =
  let is_open stmt = Option.is_some (Calls.of_stmt stmt) && Calls.targets stmt = [] in
  sites
    (List.concat_map
       (fun kf -> List.map (fun stmt -> (kf, stmt)) (List.filter is_open (Funcs.statements kf)))
       functions)

let callgraph ~include_libc =
  let defined = Funcs.user_code () and edges = edges ~include_libc in
  let functions = Basics.unique_by Kernel_function.get_id (defined @ List.map (fun (_, _, callee) -> callee) edges) in
  let node kf =
    Wire.obj
      [
        ("name", name kf);
        ("place", Wire.loc (Funcs.loc kf));
        ("has_body", Wire.bool (Kernel_function.is_definition kf));
      ]
  in
  let groups = List.filter (List.exists Funcs.is_user_code) (Calls.groups defined) in
  Wire.obj
    [
      ("functions", Wire.list node functions);
      ("edges", Wire.list (edge []) edges);
      ("callees_first", Wire.list name (List.concat groups));
      ("recursive_groups", Wire.list (Wire.list name) (List.filter Calls.is_recursive groups));
      ("unresolved_calls", unresolved defined);
    ]

type direction = Callees | Callers

let call_chain ~include_libc direction ~max_depth ~stops kf =
  let ends (caller, _, callee) = if direction = Callers then (callee, caller) else (caller, callee) in
  let edges = edges ~include_libc:(include_libc || Funcs.is_libc kf) and seen = Kernel_function.Hashtbl.create 16 in
  let leaving frontier = List.filter (fun e -> List.memq (fst (ends e)) frontier) edges in
  let rec walk depth frontier =
    List.iter (fun f -> Kernel_function.Hashtbl.replace seen f ()) frontier;
    match leaving frontier with
    | [] -> ([], [])
    | _ when depth > max_depth -> ([], List.filter (fun f -> leaving [ f ] <> []) frontier)
    | found ->
      let is_new f = not (Kernel_function.Hashtbl.mem seen f || List.memq f stops) in
      let deeper, cut =
        walk (depth + 1)
          (Basics.unique_by Kernel_function.get_id (List.filter is_new (List.map (fun e -> snd (ends e)) found)))
      in
      (List.map (edge [ ("depth", Wire.int depth) ]) found @ deeper, cut)
  in
  let chain, cut = walk 1 [ kf ] in
  let walked =
    List.filter (fun f -> direction = Callees && Kernel_function.Hashtbl.mem seen f) (Funcs.user_code ())
  in
  Wire.obj
    [
      ("function", name kf);
      ("direction", Wire.string (match direction with Callees -> "callees" | Callers -> "callers"));
      ("chain", `List chain);
      ("cut_at_max_depth", Wire.list name cut);
      ("unresolved_calls", unresolved walked);
    ]
