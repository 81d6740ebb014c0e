open Cil_types

let statement ?(ghost = false) kind = Cil.mkStmt ~ghost ~valid_sid:true kind
let skip loc = statement (Instr (Skip loc))

(* Named after the statement's number, which a fingerprint may hold. *)
let label stmt =
  let name =
    "__point_"
    ^ string_of_int (Option.value (Stmts.id stmt) ~default:stmt.sid)
    ^ if Stmts.is_alias stmt then "_next" else ""
  in
  if not (List.exists (function Label _ -> true | _ -> false) stmt.labels) then
    stmt.labels <- stmt.labels @ [ Label (name, Stmts.loc stmt, false) ];
  StmtLabel (ref stmt)

let splice kf stmt replacement =
  let rec in_block block =
    List.iter inside block.bstmts;
    if List.memq stmt block.bstmts then
      block.bstmts <- List.concat_map (fun s -> if s == stmt then replacement else [ s ]) block.bstmts
  and inside s =
    match s.skind with
    | Block block | Loop (_, block, _, _, _) | Switch (_, block, _, _) -> in_block block
    | If (_, yes, no, _) -> List.iter in_block [ yes; no ]
    | UnspecifiedSequence parts ->
      let expand ((s, _, _, _, _) as part) =
        inside s;
        if s == stmt then List.map (fun added -> if added == stmt then part else (added, [], [], [], [])) replacement
        else [ part ]
      in
      s.skind <- UnspecifiedSequence (List.concat_map expand parts)
    | _ -> ()
  in
  in_block (Kernel_function.get_definition kf).sbody

let stand_for stmt = List.iter (fun added -> Stmts.alias added ~like:stmt)

let insert_after kf stmt added =
  stand_for stmt added;
  splice kf stmt (stmt :: added)

let insert_before ?(jumps = true) kf stmt added =
  stand_for stmt added;
  match added with
  | [] -> ()
  | first :: _ ->
    let retarget s =
      match s.skind with
      | Goto (target, loc) when !target == stmt -> s.skind <- Goto (ref first, loc)
      | Switch (value, body, cases, loc) ->
        s.skind <- Switch (value, body, List.map (fun c -> if c == stmt then first else c) cases, loc)
      | _ -> ()
    in
    if jumps && stmt.labels <> [] then begin
      List.iter retarget (Funcs.statements kf);
      first.labels <- stmt.labels @ first.labels;
      stmt.labels <- [];
      (* An annotation may name the state before it. *)
      ignore (label stmt)
    end;
    splice kf stmt (added @ [ stmt ])

let prepend kf added =
  let body = (Kernel_function.get_definition kf).sbody in
  stand_for (List.hd body.bstmts) added;
  body.bstmts <- added @ body.bstmts

let fresh_name base =
  let is_taken name =
    Option.is_some (Funcs.find_opt name) || Globals.Vars.fold (fun v _ taken -> taken || v.vname = name) false
  in
  let rec from name = if is_taken name then from (name ^ "_") else name in
  from base

let add_global g =
  let file = Ast.get () in
  file.globals <- file.globals @ [ g ]

let global ?(ghost = false) name typ =
  let v = Cil.makeGlobalVar ~ghost (fresh_name name) typ and init = { init = None } in
  v.vdefined <- true;
  v.vstorage <- Static;
  Globals.Vars.add v init;
  Funcs.mark_generated_variable v;
  add_global (GVar (v, init, Compat.unknown_loc));
  v

let prototype name typ spec =
  let v = Cil.makeGlobalVar name typ in
  Cil.setFormalsDecl v typ;
  Globals.Functions.replace_by_declaration spec v Compat.unknown_loc;
  Annotations.register_funspec (Globals.Functions.get v);
  add_global (GFunDecl (Cil.empty_funspec (), v, Compat.unknown_loc));
  v

let empty_function name =
  Cil.emptyFunctionFromVI (Cil.makeGlobalVar (fresh_name name) (Properties_compat.function_type Compat.void_type []))

let define definition loc =
  definition.svar.vdefined <- true;
  Globals.Functions.replace_by_definition (Cil.empty_funspec ()) definition loc;
  add_global (GFun (definition, loc));
  let kf = Globals.Functions.get definition.svar in
  Funcs.mark_generated kf;
  Stmts.rebuild_cfg kf;
  kf

let local definition name typ =
  Cil.makeLocalVar definition (Printf.sprintf "%s_%d" name (List.length definition.slocals)) typ

let define_logic info loc =
  Logic_utils.add_logic_function info;
  Annotations.add_global Clause.emitter (Dfun_or_pred (info, loc))

let remove_annotations ?(only = fun _ -> true) kf stmt =
  let found = Annotations.fold_code_annot (fun emitter annotation found -> (emitter, annotation) :: found) stmt [] in
  List.iter
    (fun (emitter, annotation) -> if only annotation then Annotations.remove_code_annot emitter ~kf stmt annotation)
    found

let escaping = Kernel_function.Hashtbl.create 16

let escapes kf v =
  let taken e = match e.enode with AddrOf (Var v, _) | StartOf (Var v, _) -> Some v | _ -> None in
  let collect kf = List.filter_map taken (Walk.expressions (Walk.body kf)) in
  List.memq v (Kernel_function.Hashtbl.memo escaping kf collect)
