open Cil_types

let of_stmt stmt = match stmt.skind with Instr instr -> Compat.call_of_instr instr | _ -> None
let args stmt = match of_stmt stmt with Some call -> call.args | None -> []
let direct stmt = match of_stmt stmt with Some { callee = Direct f; _ } -> Some (Globals.Functions.get f) | _ -> None

let annotated_targets stmt =
  let target t =
    match t.term_node with
    | TLval (TVar { lv_origin = Some f; _ }, TNoOffset) | TAddrOf (TVar { lv_origin = Some f; _ }, TNoOffset) ->
      Some (Globals.Functions.get f)
    | _ -> None
  in
  let listed annotation =
    match annotation.annot_content with
    | AExtended ([], _, { ext_name = "calls"; ext_kind = Ext_terms terms; _ }) ->
      Some (annotation, List.filter_map target terms)
    | _ -> None
  in
  List.find_map listed (Annotations.code_annot stmt)

let targets stmt =
  match of_stmt stmt with
  | Some { callee = Direct f; _ } -> [ Globals.Functions.get f ]
  | Some { callee = Indirect _; _ } -> Option.fold ~none:[] ~some:snd (annotated_targets stmt)
  | None -> []

let sites kf = List.concat_map (fun stmt -> List.map (fun f -> (stmt, f)) (targets stmt)) (Funcs.statements kf)
let callees kf = Basics.unique_by Kernel_function.get_id (List.map snd (sites kf))
let groups = Basics.components ~key:Kernel_function.get_id ~next:callees
let closure roots = List.concat (groups roots)
let is_recursive = function [ kf ] -> List.memq kf (callees kf) | _ -> true

(* To call a function through a pointer of another type is undefined, so such a target must be ruled out. *)
let address kf = Cil.mkAddrOf ~loc:(Funcs.loc kf) (Cil.var (Kernel_function.get_vi kf))
let is_compatible pointer kf =
  Compatibility.holds (Cil.typeOfLval (Mem pointer, NoOffset)) (Kernel_function.get_type kf)
let fits pointer kf = Layout.same (Cil.typeOf pointer) (Cil.typeOf (address kf)) && is_compatible pointer kf

let dispatch stmt (call : Compat.call) pointer targets =
  let loc = Stmts.loc stmt in
  let is_target kf = Cil.new_exp ~loc (BinOp (Eq, pointer, address kf, Compat.int_type)) in
  let generated kind = Cil.mkBlock [ Stmts.fresh ~like:stmt kind ] in
  let direct kf = generated (Instr (Compat.make_call ~loc call.result (Kernel_function.get_vi kf) call.args)) in
  let rec chain = function
    | [] -> Cil.mkBlock []
    | [ last ] -> direct last
    | kf :: rest -> generated (If (is_target kf, direct kf, chain rest, loc))
  in
  (* The first statement evaluates the pointer, which so has its guards even if there is one target. *)
  let evaluation = generated (If (pointer, Cil.mkBlock [], Cil.mkBlock [], loc)) in
  stmt.skind <- Block (Cil.mkBlock (evaluation.bstmts @ (chain targets).bstmts));
  Logic_const.pors (List.map (fun kf -> Logic_utils.expr_to_predicate (is_target kf)) targets)

(* The parser may put the annotation on a block that it made around the call. *)
let annotated_calls stmt =
  List.filter
    (fun inner -> inner == stmt || Option.is_none (annotated_targets inner))
    (Walk.statements (Walk.stmt stmt))

let indirect stmt =
  match of_stmt stmt with Some ({ callee = Indirect pointer; _ } as call) -> Some (stmt, call, pointer) | _ -> None

let rewrite (stmt, call, pointer) targets =
  let text = "calls " ^ String.concat ", " (List.map Funcs.name targets) in
  (stmt, text, dispatch stmt call pointer (List.filter (fits pointer) targets))

let dispatch_annotated kf =
  let calls stmt = List.filter_map indirect (annotated_calls stmt) in
  let of_stmt stmt = Option.map (fun listed -> (stmt, listed, calls stmt)) (annotated_targets stmt) in
  let rewrite_all (stmt, (annotation, targets), calls) =
    if calls <> [] then
      Annotations.remove_code_annot (Annotations.emitter_of_code_annot annotation stmt) ~kf stmt annotation;
    (* Under two annotated blocks, a call keeps the targets that it got first. *)
    List.map (fun call -> rewrite call targets) (List.filter_map (fun (inner, _, _) -> indirect inner) calls)
  in
  List.concat_map rewrite_all (List.rev (List.filter_map of_stmt (Funcs.statements kf)))

let dispatch_guessed guess kf =
  let with_targets ((_, _, pointer) as call) =
    match List.filter (fits pointer) (guess kf pointer) with [] -> None | targets -> Some (call, targets)
  in
  let guessed = List.filter_map with_targets (List.filter_map indirect (Funcs.statements kf)) in
  List.map (fun (call, targets) -> rewrite call targets) guessed

let make_direct ?(guess = fun _ _ -> []) kf =
  let annotated = dispatch_annotated kf in
  match annotated @ dispatch_guessed guess kf with
  | [] -> ()
  | rewritten ->
    Stmts.rebuild_cfg kf;
    List.iter (fun (stmt, text, listed) -> Clause.assert_as ~kind:Calls ~text Assert kf stmt listed) rewritten

let is_function_pointer e =
  match Compat.shape (Cil.typeOf (Cil.stripCasts e)) with
  | Ptr target -> ( match Compat.shape target with Fun _ -> true | _ -> false)
  | _ -> false

let arguments callee args =
  let rec pair = function v :: formals, e :: args -> (v, e) :: pair (formals, args) | _ -> [] in
  pair (Kernel_function.get_formals callee, args)

let rec initialised lval = function
  | SingleInit e -> [ (lval, Some e) ]
  | CompoundInit (_, parts) ->
    List.concat_map (fun (offset, part) -> initialised (Cil.addOffsetLval offset lval) part) parts

let stores stmt =
  match (stmt.skind, of_stmt stmt) with
  | _, Some { result; _ } -> List.map (fun lval -> (lval, None)) (Option.to_list result)
  | Instr (Set (lval, e, _)), _ -> [ (lval, Some e) ]
  | Instr (Local_init (v, AssignInit init, _)), _ -> initialised (Cil.var v) init
  | _ -> []

let calls_itself kf = List.memq kf (closure (callees kf))
