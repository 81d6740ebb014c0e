open Cil_types

let nowhere = Compat.unknown_loc
let call result f args = Code_edit.statement (Instr (Compat.make_call ~loc:nowhere result f args))

let stand_in kf =
  let f = Kernel_function.get_vi kf and typ = Kernel_function.get_return_type kf in
  let definition = Code_edit.empty_function (f.vname ^ "_observed") in
  Cil.setReturnType definition typ;
  let formals = List.map (fun v -> Cil.makeFormalVar definition v.vname v.vtype) (Kernel_function.get_formals kf) in
  let result = match Compat.shape typ with Void -> None | _ -> Some (Code_edit.local definition "__result" typ) in
  let return = Code_edit.statement (Return (Option.map (fun v -> Cil.evar v) result, nowhere)) in
  definition.sbody.bstmts <- [ call (Option.map Cil.var result) f (List.map (fun v -> Cil.evar v) formals); return ];
  (f, definition)

let redirect stand_ins stmt =
  match (stmt.skind, Calls.of_stmt stmt) with
  | Instr (Local_init (v, ConsInit (f, args, kind), loc)), _ when List.mem_assq f stand_ins ->
    stmt.skind <- Instr (Local_init (v, ConsInit ((List.assq f stand_ins).svar, args, kind), loc))
  | _, Some { callee = Direct f; result; args } when List.mem_assq f stand_ins ->
    stmt.skind <- Instr (Compat.make_call ~loc:(Stmts.loc stmt) result (List.assq f stand_ins).svar args)
  | _ -> ()

let observe names =
  let bodiless name =
    let named kf all = if (Kernel_function.get_vi kf).vorig_name = name then kf :: all else all in
    let is_variadic kf =
      match Cil.splitFunctionTypeVI (Kernel_function.get_vi kf) with _, _, variadic, _ -> variadic
    in
    match Globals.Functions.fold named [] with
    | [ kf ] when Kernel_function.is_definition kf -> None
    | [ kf ] when Funcs.name kf = name && not (is_variadic kf) -> Some kf
    | [] -> None
    | _ ->
      Refusal.refuse "the automaton names %s, which is variadic or defined in several files; that is not supported"
        name
  in
  let stand_ins = List.map stand_in (List.filter_map bodiless names) in
  List.iter (fun kf -> List.iter (redirect stand_ins) (Funcs.statements kf)) (Funcs.user_code ());
  List.map (fun (f, definition) -> (f.vname, Funcs.name (Code_edit.define definition nowhere))) stand_ins

let add_ways_out ~entry =
  let never = Cil.evar (Code_edit.global "__never" Compat.int_type) in
  let maybe stmts = Code_edit.statement (If (never, Cil.mkBlock stmts, Cil.mkBlock [], nowhere)) in
  let any_call kf =
    let argument v = Cil.evar (Code_edit.local (Kernel_function.get_definition entry) "__argument" v.vtype) in
    maybe [ call None (Kernel_function.get_vi kf) (List.map argument (Kernel_function.get_formals kf)) ]
  in
  let any_calls () =
    let stop =
      Code_edit.statement (If (never, Cil.mkBlock [], Cil.mkBlock [ Code_edit.statement (Break nowhere) ], nowhere))
    in
    let calls = List.map any_call (List.filter (fun kf -> kf != entry) (Funcs.user_code ())) in
    [ Code_edit.statement (Loop ([], Cil.mkBlock (stop :: calls), nowhere, None, None)) ]
  in
  let in_function kf =
    let way_out = Code_edit.skip nowhere in
    let leave () = maybe [ Code_edit.statement (Goto (ref way_out, nowhere)) ] in
    let calls = List.filter (fun stmt -> Option.is_some (Calls.of_stmt stmt)) (Funcs.statements kf) in
    Code_edit.insert_before kf (Kernel_function.find_return kf) (way_out :: (if kf == entry then any_calls () else []));
    ignore (Code_edit.label way_out);
    List.iter (fun stmt -> Code_edit.insert_after kf stmt [ leave () ]) calls;
    Code_edit.prepend kf [ leave () ];
    Stmts.rebuild_cfg kf
  in
  List.iter in_function (Funcs.user_code ())
