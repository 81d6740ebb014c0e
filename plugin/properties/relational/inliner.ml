open Cil_types

type t = {
  definition : fundec;
  is_copied : kernel_function -> depth:int -> bool;
  frameless : kernel_function list;
  mutable annotations : (stmt * code_annotation_node Lazy.t) list;
  mutable size : int;
  mutable bodies : kernel_function list;
  mutable contracts : kernel_function list;
  mutable models : (kernel_function * logic_info) list;
}

(* Statements, past which helpers are known by their contracts. *)
let size_limit = 2000

let create definition ~is_copied ~frameless =
  { definition; is_copied; frameless; annotations = []; size = 0; bodies = []; contracts = []; models = [] }

let used builder = (builder.bodies, builder.contracts)
let is_result t = match t.it_content.term_node with TLval (TResult _, _) -> true | _ -> false

let is_pure kf =
  let rec pure seen kf =
    let is_own = function Var v, _ -> not v.vglob | Mem _, _ -> false in
    let is_harmless stmt =
      match (stmt.skind, Calls.of_stmt stmt) with
      | _, Some { callee = Direct f; result; _ } ->
        Option.fold ~none:true ~some:is_own result && pure (kf :: seen) (Globals.Functions.get f)
      | _, Some _ | Instr (Asm _), _ -> false
      | Instr (Set (lval, _, _)), _ -> is_own lval
      | _ -> true
    in
    List.memq kf seen
    || (Funcs.has_assigns kf && List.for_all (fun (target, _) -> is_result target) (Determinism.frame kf))
    || (Funcs.is_user_code kf && List.for_all is_harmless (Funcs.statements kf))
  in
  pure [] kf

let note builder stmt content = builder.annotations <- (stmt, content) :: builder.annotations

let assume builder p =
  let stmt = Code_edit.skip Compat.unknown_loc in
  note builder stmt (lazy (AAssert ([], { tp_kind = Admit; tp_statement = p })));
  stmt

let annotate builder kf =
  let add (stmt, content) =
    Annotations.add_code_annot ~keep_empty:false Clause.emitter ~kf stmt
      (Logic_const.new_code_annotation (Lazy.force content))
  in
  List.iter add (List.rev builder.annotations)

let copy_variable builder v =
  let copy =
    Cil.makeVarinfo ~ghost:v.vghost false false
      (Printf.sprintf "%s_%d" v.vname (List.length builder.definition.slocals))
      v.vtype
  in
  copy.vaddrof <- v.vaddrof;
  copy.vdefined <- v.vdefined;
  builder.definition.slocals <- copy :: builder.definition.slocals;
  copy

let instruction instr = Code_edit.statement (Instr instr)

let initialise v e =
  instruction (Local_init (v, AssignInit (SingleInit (Cil.mkCast ~newt:v.vtype e)), Compat.unknown_loc))

(* A callee with no body is a function of what its [\from] names, if that is a few values. *)
let determinism builder kf formals result =
  let sources =
    let always b = match b.b_assigns with Writes froms when b.b_assumes = [] -> Some froms | _ -> None in
    match List.find_map always (Compat.written_spec kf).spec_behavior with
    | Some [ (_, From (_ :: _ as sources)) ] when is_pure kf && (not (Funcs.is_user_code kf)) && Determinism.holds kf ->
      List.map (fun t -> t.it_content) sources
    | _ -> []
  in
  let is_value t = match t.term_type with Ctype _ -> true | _ -> false in
  if sources = [] || not (List.for_all is_value sources) then []
  else begin
    if not (List.mem_assq kf builder.models) then begin
      let profile =
        List.mapi (fun i t -> Cil_const.make_logic_var_formal ("x" ^ string_of_int i) t.term_type) sources
      in
      let model =
        {
          (Cil_const.make_logic_info ("__result_of_" ^ Funcs.name kf)) with
          l_type = Some (Ctype result.vtype);
          l_profile = profile;
        }
      in
      Code_edit.define_logic model (Funcs.loc kf);
      builder.models <- (kf, model) :: builder.models
    end;
    let here = function BuiltinLabel (Old | Pre) -> Logic_const.here_label | label -> label in
    let rename t =
      match t.term_node with
      | TLval (TVar { lv_origin = Some v; _ }, offset) when List.mem_assq v formals && offset = TNoOffset ->
        Terms.of_variable (List.assq v formals)
      | _ -> Terms.substitute_term ~label:here (List.map (fun (v, copy) -> (v, Terms.of_variable copy)) formals) t
    in
    match List.map rename sources with
    | exception Refusal.Refused _ -> []
    | args ->
      let value = Logic_const.term (Tapp (List.assq kf builder.models, [], args)) (Ctype result.vtype) in
      [ assume builder (Logic_const.prel (Req, Terms.of_variable result, value)) ]
  end

let by_contract builder kf formals ~extra result =
  if List.memq kf builder.frameless then
    Refusal.refuse "%s has no body and no `assigns`, so nothing is known of its calls" (Funcs.name kf);
  builder.contracts <- kf :: builder.contracts;
  let args = List.map (fun (_, copy) -> Cil.evar copy) formals @ extra in
  instruction (Compat.make_call ~loc:Compat.unknown_loc (Option.map Cil.var result) (Kernel_function.get_vi kf) args)
  :: Option.fold ~none:[] ~some:(determinism builder kf formals) result

let renamer variables ~label = Walk.rewriter ~label ~variable:(fun v -> List.assq_opt v variables) ()

let hypothesis visitor annotation =
  let renamed p = { p with tp_statement = Cil.visitCilPredicate visitor p.tp_statement } in
  match annotation.annot_content with
  | AAssert ([], p) when p.tp_kind <> Check -> Some (lazy (AAssert ([], renamed { p with tp_kind = Admit })))
  | AInvariant ([], true, p) when p.tp_kind <> Check -> Some (lazy (AInvariant ([], true, renamed p)))
  | AAssigns ([], Writes froms) ->
    let target (t, _) = (Logic_const.new_identified_term (Cil.visitCilTerm visitor t.it_content), FromAny) in
    Some (lazy (AAssigns ([], Writes (List.map target froms))))
  | _ -> None

let rec run builder ~depth ~stack kf args =
  let bind v = (v, copy_variable builder v) in
  let formals = List.map bind (Kernel_function.get_formals kf) and typ = Kernel_function.get_return_type kf in
  let result =
    match Compat.shape typ with Void -> None | _ -> Some (Code_edit.local builder.definition "result" typ)
  in
  let given = Basics.take (List.length formals) args
  and extra = List.filteri (fun i _ -> i >= List.length formals) args in
  List.iter (fun (_, copy) -> copy.vdefined <- true) formals;
  let is_copied =
    Funcs.is_user_code kf && builder.is_copied kf ~depth:(List.length stack) && builder.size < size_limit
    && List.length (List.filter (( == ) kf) stack) < depth
  in
  let entry = List.map2 (fun (_, copy) e -> initialise copy e) formals given in
  let body =
    if is_copied then copy_body builder ~depth ~stack:(kf :: stack) kf formals result
    else by_contract builder kf formals ~extra result
  in
  (Block { (Cil.mkBlock (entry @ body)) with blocals = List.map snd formals }, result)

and copy_body builder ~depth ~stack kf formals result =
  let original = Kernel_function.get_definition kf and start = Code_edit.skip Compat.unknown_loc in
  let variables = formals @ List.map (fun v -> (v, copy_variable builder v)) original.slocals in
  let copies = Cil_datatype.Stmt.Hashtbl.create 32 in
  let copy_of stmt = Cil_datatype.Stmt.Hashtbl.memo copies stmt (fun _ -> Code_edit.skip Compat.unknown_loc) in
  let label = function
    | BuiltinLabel Pre -> Code_edit.label start
    | StmtLabel target -> Code_edit.label (copy_of !target)
    | other -> other
  in
  let visitor = renamer variables ~label in
  let exp = Cil.visitCilExpr visitor and lval = Cil.visitCilLval visitor in
  let rec block b =
    {
      b with
      blocals = List.map (fun v -> List.assq v variables) b.blocals;
      bstatics = [];
      bstmts = List.concat_map statement b.bstmts;
    }
  and call stmt f ({ result; args; _ } : Compat.call) =
    let kind, value = run builder ~depth ~stack (Globals.Functions.get f) (List.map exp args) in
    match (stmt.skind, Option.map lval result, value) with
    | Instr (Local_init _), Some (Var v, _), Some value -> (kind, [ initialise v (Cil.evar value) ])
    | _, Some target, Some value ->
      (kind, [ instruction (Set (target, Cil.mkCast ~newt:(Cil.typeOfLval target) (Cil.evar value), Stmts.loc stmt)) ])
    | _ -> (kind, [])
  and translate stmt =
    match (stmt.skind, Calls.of_stmt stmt) with
    | _, Some ({ callee = Direct f; _ } as found) -> call stmt f found
    | _, Some _ ->
      Refusal.refuse "%s calls through a pointer: list the targets in a `calls` annotation" (Funcs.name kf)
    | Instr ((Set _ | Local_init _) as instr), _ -> (Instr (List.hd (Cil.visitCilInstr visitor instr)), [])
    | Instr (Asm _), _ -> Refusal.refuse "%s has inline assembly, which is not supported" (Funcs.name kf)
    | Return (Some e, loc), _ -> (Instr (Set (Cil.var (Option.get result), exp e, loc)), [])
    | (Instr _ | Return _), _ -> (Instr (Skip (Stmts.loc stmt)), [])
    | Goto (target, loc), _ -> (Goto (ref (copy_of !target), loc), [])
    | ((Break _ | Continue _) as jump), _ -> (jump, [])
    | If (test, yes, no, loc), _ -> (If (exp test, block yes, block no, loc), [])
    | Switch (value, body, cases, loc), _ -> (Switch (exp value, block body, List.map copy_of cases, loc), [])
    | Loop (_, body, loc, _, _), _ -> (Loop ([], block body, loc, None, None), [])
    | Block b, _ -> (Block (block b), [])
    | UnspecifiedSequence parts, _ ->
      (Block (block (Cil.mkBlockNonScoping (List.map (fun (s, _, _, _, _) -> s) parts))), [])
    | _ -> Refusal.refuse "%s has a statement that is not supported" (Funcs.name kf)
  and statement stmt =
    let copy = copy_of stmt and kind, following = translate stmt in
    let rename = function
      | Label (name, loc, _) -> Label (Printf.sprintf "%s_%d" name copy.sid, loc, false)
      | case -> case
    in
    builder.size <- builder.size + 1;
    copy.skind <- kind;
    copy.labels <- List.map rename stmt.labels;
    List.iter (note builder copy) (List.filter_map (hypothesis visitor) (Annotations.code_annot stmt));
    copy :: following
  in
  builder.bodies <- kf :: builder.bodies;
  [ start; Code_edit.statement (Block (block original.sbody)) ]

let invoke builder ~depth kf args =
  let kind, result = run builder ~depth ~stack:[] kf args in
  (Code_edit.statement kind, result)
