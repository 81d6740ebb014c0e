open Cil_types

let stmt_id stmt = Wire.option Wire.int (Stmts.id stmt)

let locate kf stmt =
  [
    ("stmt_id", stmt_id stmt);
    ("place", Wire.loc (Stmts.loc stmt));
    ("text", Wire.string (Plain_c.stmt stmt));
    ("marker", Wire.string (Markers.of_stmt kf stmt));
  ]

let described kf = List.map Clause.describe (Markers.written kf)
let fields kf clause = Encode_clause.fact (Clause.fact ~owner:(Funcs.name kf) clause)

let by_line =
  List.stable_sort (fun (a : Clause.t) (b : Clause.t) ->
      compare (Compat.line_of_loc a.loc) (Compat.line_of_loc b.loc))

let in_contract kf = by_line (List.filter (fun (clause : Clause.t) -> Option.is_none clause.stmt) (described kf))
let contract kf = Wire.list (fields kf) (in_contract kf)
let clauses kf = List.map (fields kf) (by_line (described kf))

let annotations kf stmt =
  let by_age a b = compare a.annot_id b.annot_id in
  let properties =
    List.concat_map (Property.ip_of_code_annot kf stmt) (List.sort by_age (Annotations.code_annot stmt))
  in
  let text (clause : Clause.t) =
    if List.mem clause.kind [ Behavior; From ] then None else Some (Wire.string clause.text)
  in
  `List (List.filter_map (fun property -> text (Clause.describe property)) properties)

let children stmt =
  let each branch block = List.map (fun child -> (branch, child)) block.bstmts in
  match stmt.skind with
  | If (_, yes, no, _) -> each (Some "then") yes @ each (Some "else") no
  | Loop (_, body, _, _, _) | Switch (_, body, _, _) | Block body -> each None body
  | UnspecifiedSequence parts -> List.map (fun (child, _, _, _, _) -> (None, child)) parts
  | _ -> []

let rec inside stmt = List.concat_map (fun (_, child) -> child :: inside child) (children stmt)

let kind stmt =
  match stmt.skind with
  | _ when Option.is_some (Calls.of_stmt stmt) -> "call"
  | Instr (Set _) -> "assign"
  | Instr (Local_init _) -> "declare"
  | Instr (Asm _) -> "asm"
  | Instr _ -> "skip"
  | If _ -> "if"
  | Switch _ -> "switch"
  | Loop _ -> "loop"
  | Return _ -> "return"
  | Goto _ -> "goto"
  | Break _ -> "break"
  | Continue _ -> "continue"
  | _ -> "block"

(* In source order, each naming the statement that holds it. A bare block only groups, and is left out. *)
let statements kf =
  let rec visit parent (branch, stmt) =
    let annotations = annotations kf stmt in
    if kind stmt = "block" && stmt.labels = [] && annotations = `List [] then
      List.concat_map (fun (_, child) -> visit parent (branch, child)) (children stmt)
    else
      let more =
        [
          ("kind", Wire.string (kind stmt));
          ("parent", Option.fold ~none:`Null ~some:stmt_id parent);
          ("branch", Wire.option Wire.string branch);
          ("labels", Wire.list (fun label -> Wire.string (Show.with_printer Printer.pp_label label)) stmt.labels);
          ("ghost", Wire.bool stmt.ghost);
          ("annotations", annotations);
        ]
      in
      Wire.obj (locate kf stmt @ more) :: List.concat_map (visit (Some stmt)) (children stmt)
  in
  if Kernel_function.is_definition kf then
    List.concat_map (fun stmt -> visit None (None, stmt)) (Kernel_function.get_definition kf).sbody.bstmts
  else []

let variable v =
  Wire.obj
    [
      ("name", Wire.string v.vname);
      ("type", Wire.string (Show.typ v.vtype));
      ("ghost", Wire.bool v.vghost);
      ("temporary", Wire.bool (Operands.is_temporary v));
    ]

let loop kf index stmt =
  [
    ("loop", Wire.int (index + 1));
    ("stmt_id", stmt_id stmt);
    ("place", Wire.loc (Stmts.loc stmt));
    ("condition", Wire.option (fun e -> Wire.string (Plain_c.exp e)) (Stmt_heads.loop_condition stmt));
    ("annotations", annotations kf stmt);
  ]

let head kf =
  [
    ("function", Wire.string (Funcs.name kf));
    ("place", Wire.loc (Funcs.loc kf));
    ("signature", Wire.string (Show.prototype (Kernel_function.get_vi kf)));
    ("has_body", Wire.bool (Kernel_function.is_definition kf));
  ]

let body kf =
  [
    ("formals", Wire.list variable (Kernel_function.get_formals kf));
    ("locals", Wire.list variable (Kernel_function.get_locals kf @ Kernel_function.get_statics kf));
    ("statements", `List (statements kf));
  ]

let function_ast kf = Wire.obj (head kf @ (("contract", contract kf) :: body kf))

let cil_context kf =
  Wire.obj
    (head kf @ (("loops", `List (List.mapi (fun i stmt -> Wire.obj (loop kf i stmt)) (Stmts.loops kf))) :: body kf))

let contract_context ~include_libc kf =
  let clause_text (clause : Clause.t) =
    Wire.string (Option.fold ~none:"" ~some:(Printf.sprintf "behavior %s: ") clause.behavior ^ clause.text)
  in
  let neighbour f =
    Wire.obj
      (head f
       @ [ ("has_assigns", Wire.bool (Funcs.has_assigns f)); ("contract", Wire.list clause_text (in_contract f)) ])
  in
  let hidden, callees = List.partition (fun f -> Funcs.is_libc f && not include_libc) (Calls.callees kf) in
  Wire.obj
    (head kf
     @ [
       ("contract", contract kf);
       ("callees", Wire.list neighbour callees);
       ("libc_callees", Wire.list (fun f -> Wire.string (Funcs.name f)) hidden);
       ("callers", Wire.list neighbour (List.filter (fun f -> List.memq kf (Calls.callees f)) (Funcs.user_code ())));
     ])
