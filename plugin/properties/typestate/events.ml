open Cil_types

type t = Step of kernel_function * exp list | Free of exp | Allocate of lval

let of_stmt machine stmt =
  let points_to_objects typ =
    match Compat.shape typ with Ptr target -> Machine.holds_object machine target | _ -> false
  in
  match Calls.of_stmt stmt with
  | Some { callee = Direct f; args; result } -> (
      let callee = Globals.Functions.get f in
      match (Machine.object_formals machine callee, f.vname, args, result) with
      | (_ :: _ as objects), _, _, _ ->
        let formals = Kernel_function.get_formals callee in
        Some (Step (callee, List.filteri (fun i _ -> List.memq (List.nth formals i) objects) args))
      | _, ("free" | "realloc" | "reallocarray"), pointer :: _, _ -> Some (Free (Cil.stripCasts pointer))
      | _, ("malloc" | "calloc"), _, Some target when points_to_objects (Cil.typeOfLval target) ->
        Some (Allocate target)
      | _ -> None)
  | _ -> None

(* An object whose address is never taken stays in the initial state. *)
let owned (machine : Machine.t) kf block =
  let may_break v =
    Code_edit.escapes kf v || not (List.mem 0 machine.finals || v.vformal || v.vtemp || Funcs.is_result v)
  in
  let formals = if block == (Kernel_function.get_definition kf).sbody then Kernel_function.get_formals kf else [] in
  List.filter (fun v -> Machine.holds_object machine v.vtype && may_break v) (formals @ block.blocals)

let rec falls_through block =
  match List.rev block.bstmts with
  | { skind = Goto _ | Break _ | Continue _ | Return _; _ } :: _ -> false
  | { skind = Block inner; _ } :: _ -> falls_through inner
  | { skind = If (_, yes, no, _); _ } :: _ -> falls_through yes || falls_through no
  | _ -> true

let is_return stmt = match stmt.skind with Return _ -> true | _ -> false
let is_goto stmt = match stmt.skind with Goto _ -> true | _ -> false

let mark_ends machine ~entry kf =
  let is_own_global v = v.vdefined && Machine.holds_object machine v.vtype && not (Place.in_libc v.vdecl) in
  let is_entry = match entry with Some entry -> entry == kf | None -> false in
  let globals =
    if is_entry then List.rev (Globals.Vars.fold (fun v _ all -> if is_own_global v then v :: all else all) [])
    else []
  in
  let planned = ref [] in
  let plan variables loc insert = if variables <> [] then planned := (variables, loc, insert) :: !planned in
  let owned_by = List.concat_map (owned machine kf) in
  let before ?jumps stmt variables =
    plan variables (Stmts.loc stmt) (fun point -> Code_edit.insert_before ?jumps kf stmt [ point ])
  in
  (* [blocks] enclose the statement, innermost first; so did [at_loop] and
     [at_break] the innermost loop, and the innermost loop or switch. *)
  let rec in_block blocks ~at_loop ~at_break block =
    List.iter (in_stmt (block :: blocks) ~at_loop ~at_break) block.bstmts;
    match List.rev block.bstmts with
    | last :: _ when falls_through block ->
      plan (owned machine kf block) (Stmts.loc last) (fun point ->
          Stmts.alias point ~like:last;
          block.bstmts <- block.bstmts @ [ point ])
    | _ -> ()
  and in_stmt blocks ~at_loop ~at_break stmt =
    let leaving kept = owned_by (List.filter (fun block -> not (List.memq block kept)) blocks) in
    match stmt.skind with
    | Goto (target, _) when is_return !target -> before stmt (leaving [] @ globals)
    | Goto (target, _) -> before stmt (leaving (Kernel_function.find_all_enclosing_blocks !target))
    | Return _ ->
      if stmt.preds = [] || not (List.for_all is_goto stmt.preds) then before ~jumps:false stmt (leaving [] @ globals)
    | Break _ -> before stmt (leaving at_break)
    | Continue _ -> before stmt (leaving at_loop)
    | Loop (_, body, _, _, _) -> in_block blocks ~at_loop:blocks ~at_break:blocks body
    | Switch (_, body, _, _) -> in_block blocks ~at_loop ~at_break:blocks body
    | If (_, yes, no, _) -> List.iter (in_block blocks ~at_loop ~at_break) [ yes; no ]
    | Block block -> in_block blocks ~at_loop ~at_break block
    | UnspecifiedSequence parts -> List.iter (fun (part, _, _, _, _) -> in_stmt blocks ~at_loop ~at_break part) parts
    | _ -> ()
  in
  in_block [] ~at_loop:[] ~at_break:[] (Kernel_function.get_definition kf).sbody;
  let mark (variables, loc, insert) =
    let point = Code_edit.skip loc in
    insert point;
    (point, variables)
  in
  let points = List.map mark (List.rev !planned) in
  Stmts.rebuild_cfg kf;
  points

let step_words callee pointer =
  Printf.sprintf "calls %s on %s" (Funcs.name callee) (Show.term (Logic_utils.expr_to_term (Cil.stripCasts pointer)))

let free_words pointer = "frees " ^ Show.exp pointer
let end_words v = "ends the life of " ^ v.vorig_name
