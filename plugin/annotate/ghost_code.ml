open Cil_types

type added = { vid : int option; loop_id : int option; stmt_ids : int list }

let nothing = { vid = None; loop_id = None; stmt_ids = [] }
let variable (v : varinfo) = Some { nothing with vid = Some v.vid }
let cast typ e = Cil.mkCast ~newt:typ e

(* ACSL's parser reads the text; C's conversions give it its meaning. *)
let rec exp ~loc t =
  match (t.term_node, Compat.cast_operand t, t.term_type) with
  | _, Some inner, Ctype typ -> cast typ (exp ~loc inner)
  | _, Some inner, _ -> exp ~loc inner
  | TConst (Integer (n, _)), _, _ when Z.fits_int32 n -> Cil.integer ~loc (Z.to_int n)
  | TConst (Integer (n, _)), _, _ -> Cil.kinteger64 ~loc n
  | TLval lv, _, _ -> Cil.new_exp ~loc (Lval (lval ~loc lv))
  | TAddrOf lv, _, _ -> Cil.mkAddrOf ~loc (lval ~loc lv)
  | TStartOf lv, _, _ -> Cil.new_exp ~loc (StartOf (lval ~loc lv))
  | TBinOp (op, a, b), _, _ -> Ghost_compat.binary ~loc op (exp ~loc a) (exp ~loc b)
  | TUnOp (op, a), _, _ ->
    let a = exp ~loc a in
    let typ = if op = LNot then Compat.int_type else Cil.typeOf (Ghost_compat.binary ~loc PlusA a (Cil.zero ~loc)) in
    Cil.new_exp ~loc (UnOp (op, (if op = LNot then a else cast typ a), typ))
  | (TConst _ | TSizeOf _), _, _ -> Ghost_compat.exp_of_term t
  | _ -> Refusal.refuse "`%s` is not a plain C expression, which ghost code needs" (Show.term t)

and lval ~loc (host, offset) =
  let rec c_offset = function
    | TNoOffset -> NoOffset
    | TField (f, rest) -> Field (f, c_offset rest)
    | TIndex (i, rest) -> Index (exp ~loc i, c_offset rest)
    | TModel _ -> Refusal.refuse "ghost code cannot use a model field"
  in
  match host with
  | TVar { lv_origin = Some v; _ } -> (Var v, c_offset offset)
  | TMem address -> (Mem (exp ~loc address), c_offset offset)
  | TVar _ | TResult _ -> Refusal.refuse "ghost code can use only C and ghost variables"

let parse_exp kf stmt text = exp ~loc:(Stmts.loc stmt) (Annotation_text.term kf stmt (Macros.expand kf text))
let type_of kf (declared : Entry.variable) = Annotation_text.typ (Macros.expand kf declared.typ)
let ghost kind = Cil.mkStmt ~ghost:true ~valid_sid:true kind
let same_type a b = Show.typ (Ghost_compat.without_ghost a) = Show.typ b

(* A variable of that name: the same ghost is no fault, anything else is. *)
let is_declared name typ variables =
  match List.find_opt (fun v -> v.vname = name) variables with
  | None -> false
  | Some v when v.vghost && same_type v.vtype typ -> true
  | Some _ -> Refusal.refuse "the name '%s' is taken" name

let globals () =
  Globals.Vars.fold
    (fun v _ all -> v :: all)
    (Globals.Functions.fold (fun kf all -> Kernel_function.get_vi kf :: all) [])

let variables kf = Kernel_function.get_formals kf @ Kernel_function.get_locals kf

let add_global kf (declared : Entry.variable) value =
  let name = declared.name and typ = type_of kf declared and loc = Funcs.loc kf in
  if is_declared name typ (globals ()) then None
  else begin
    let initial text =
      let value = cast typ (parse_exp kf (Kernel_function.find_first_stmt kf) text) in
      if Cil.isConstant value then Ghost_compat.single_initializer value
      else Refusal.refuse "a global's initial value must be constant"
    in
    let init = Option.fold ~none:{ init = None } ~some:initial value in
    let v = Cil.makeGlobalVar ~ghost:true ~loc name (Ghost_compat.as_ghost typ) in
    v.vdefined <- true;
    Globals.Vars.add v init;
    Injected_clauses.insert_global kf (GVar (v, init, loc));
    variable v
  end

(* Callers pass 0 until they are written to pass something else. *)
let pass_zero kf ~position typ =
  let extend (stmt, callee) =
    match (stmt.skind, Calls.of_stmt stmt) with
    | Instr instr, Some call when callee == kf -> (
        let loc = Stmts.loc stmt in
        let args =
          Basics.take position call.args
          @ (cast typ (Cil.zero ~loc) :: List.filteri (fun i _ -> i >= position) call.args)
        in
        match instr with
        | Local_init (v, ConsInit (f, _, kind), _) ->
          stmt.skind <- Instr (Local_init (v, ConsInit (f, args, kind), loc))
        | _ -> stmt.skind <- Instr (Compat.make_call ~loc call.result (Kernel_function.get_vi kf) args))
    | _ -> ()
  in
  List.iter extend (List.concat_map Calls.sites (Funcs.user_code ()))

let add_formal kf (declared : Entry.variable) ~where =
  let name = declared.name and typ = type_of kf declared in
  let definition = Kernel_function.get_definition kf in
  if is_declared name typ (variables kf) then None
  else begin
    if not (where = "$" || where = "^" || List.exists (fun v -> v.vghost && v.vname = where) definition.sformals) then
      Refusal.refuse "`where` is $, ^ or the name of a ghost formal, not '%s'" where;
    let v = Cil.makeFormalVar definition ~ghost:true ~where ~loc:(Funcs.loc kf) name (Ghost_compat.as_ghost typ) in
    let rec index i = function w :: rest when w != v -> index (i + 1) rest | _ -> i in
    pass_zero kf ~position:(index 0 definition.sformals) typ;
    variable v
  end

let new_local kf ~loc name typ =
  let definition = Kernel_function.get_definition kf in
  let v = Cil.makeLocalVar definition ~insert:false ~ghost:true ~loc name (Ghost_compat.as_ghost typ) in
  v.vdefined <- true;
  definition.slocals <- definition.slocals @ [ v ];
  v

let place kf stmt ?locals stmts =
  Anchors.insert_before kf stmt ?locals stmts;
  List.iter (Stmts.adopt kf) stmts

let statements ?loop stmts =
  Some { nothing with loop_id = Option.bind loop Stmts.id; stmt_ids = List.filter_map Stmts.id stmts }

let assignment kf stmt ~target:name ~value =
  let loc = Stmts.loc stmt in
  match (parse_exp kf stmt name).enode with
  | Lval ((Var v, _) as target) when v.vghost ->
    Set (target, cast (Ghost_compat.without_ghost (Cil.typeOfLval target)) (parse_exp kf stmt value), loc)
  | _ -> Refusal.refuse "'%s' is not a ghost variable, and ghost code may write nothing else" name

let call kf stmt name arguments =
  let callee = Funcs.find name in
  let formals = Kernel_function.get_formals callee and args = Macro_text.arguments arguments in
  if not (Kernel_function.get_vi callee).vghost then Refusal.refuse "%s is not a ghost function" (Funcs.name callee);
  if List.length formals <> List.length args then
    Refusal.refuse "%s takes %d arguments" (Funcs.name callee) (List.length formals);
  let argument formal text = cast (Ghost_compat.without_ghost formal.vtype) (parse_exp kf stmt text) in
  Compat.make_call ~loc:(Stmts.loc stmt) None (Kernel_function.get_vi callee) (List.map2 argument formals args)

let rec ghosts_before ~seen stmt =
  let is_transparent s =
    (s.ghost || match s.skind with Instr (Skip _) | Block _ -> true | _ -> false) && not (List.memq s seen)
  in
  List.concat_map (fun s -> s :: ghosts_before ~seen:(s :: stmt :: seen) s) (List.filter is_transparent stmt.preds)

let is_among stmts fresh = List.exists (fun s -> s.ghost && Stmts.head s = Stmts.head fresh) stmts

let add_stmt kf stmt (step : Entry.ghost_step) =
  let loc = Stmts.loc stmt in
  let added ?locals fresh =
    place kf stmt ?locals [ fresh ];
    statements [ fresh ]
  in
  let unless_there fresh = if is_among (ghosts_before ~seen:[] stmt) fresh then None else added fresh in
  match (step, stmt.skind) with
  | Declare (declared, value), _ ->
    let name = declared.name and typ = type_of kf declared in
    if is_declared name typ (variables kf) then None
    else
      let value = cast typ (parse_exp kf stmt value) in
      let v = new_local kf ~loc name typ in
      added ~locals:[ v ] (ghost (Instr (Local_init (v, AssignInit (SingleInit value), loc))))
  | Assign { target; value }, _ -> unless_there (ghost (Instr (assignment kf stmt ~target ~value)))
  | Call_ghost { callee; arguments }, _ -> unless_there (ghost (Instr (call kf stmt callee arguments)))
  | Put_label name, _ -> (
      let has_label s = List.exists (function Label (other, _, _) -> other = name | _ -> false) s.labels in
      match List.find_opt has_label (Funcs.statements kf) with
      | Some s -> if s.ghost then None else Refusal.refuse "the label '%s' is taken" name
      | None ->
        let fresh = ghost (Instr (Skip loc)) in
        let answer = added fresh in
        fresh.labels <- fresh.labels @ [ Label (name, loc, true) ];
        answer)
  | Assign_in_else { target; value }, If (_, _, otherwise, _) ->
    let fresh = ghost (Instr (assignment kf stmt ~target ~value)) in
    let rec leading block =
      List.concat_map (fun s -> match s.skind with Block b -> leading b | _ -> [ s ]) block.bstmts
    in
    if is_among (leading otherwise) fresh then None
    else begin
      otherwise.bstmts <- fresh :: otherwise.bstmts;
      Stmts.rebuild_cfg kf;
      Stmts.adopt kf fresh;
      statements [ fresh ]
    end
  | Assign_in_else _, _ -> Refusal.refuse "else_set needs an `if` statement, not `%s`" (Stmts.head stmt)

let annotate kf stmt ~label clause = ignore (Injected_clauses.add_to_stmt kf stmt ~label clause)

let add_loop kf stmt ~label (written : Entry.ghost_loop) =
  let name = written.counter.name and typ = type_of kf written.counter and loc = Stmts.loc stmt in
  if is_declared name typ (variables kf) then None
  else begin
    let value = parse_exp kf stmt in
    let first = cast typ (value written.init) and stop = value written.stop and step = value written.step in
    let v = new_local kf ~loc name typ in
    let counter () = Cil.evar ~loc v in
    let start = ghost (Instr (Local_init (v, AssignInit (SingleInit first), loc))) and leave = ghost (Break loc) in
    let test = ghost (If (Ghost_compat.binary ~loc Lt (counter ()) stop, Cil.mkBlock [], Cil.mkBlock [ leave ], loc)) in
    let advance = ghost (Instr (Set (Cil.var v, cast typ (Ghost_compat.binary ~loc PlusA (counter ()) step), loc))) in
    let loop = ghost (Loop ([], Cil.mkBlock [ test; advance ], loc, None, None)) in
    let scope = Cil.mkBlock [ start; loop ] in
    scope.blocals <- [ v ];
    place kf stmt [ ghost (Block scope) ];
    let stmts = [ start; loop; test; leave; advance ] in
    List.iter (Stmts.adopt kf) stmts;
    List.iter (annotate kf loop ~label) written.clauses;
    Option.iter (annotate kf advance ~label) written.assertion;
    statements ~loop stmts
  end

let induction_body ~loc definition parameter typ =
  let n () = Cil.evar ~loc parameter in
  let smaller = cast typ (Ghost_compat.binary ~loc MinusA (n ()) (Cil.one ~loc)) in
  let recurse = ghost (Instr (Compat.make_call ~loc None definition.svar [ smaller ])) in
  let test =
    ghost (If (Ghost_compat.binary ~loc Gt (n ()) (Cil.zero ~loc), Cil.mkBlock [ recurse ], Cil.mkBlock [], loc))
  in
  let return = ghost (Return (None, loc)) in
  definition.sbody <- Cil.mkBlock [ test; return ];
  [ test; recurse; return ]

let add_lemma_function kf ~label ({ name; parameter; contract } : Entry.lemma_function) =
  let typ = type_of kf parameter and loc = Funcs.loc kf in
  (match Compat.shape typ with Int _ -> () | _ -> Refusal.refuse "`param_type` must be an integer type");
  match List.find_opt (fun v -> v.vname = name) (globals ()) with
  | Some v when v.vghost && Option.is_some (Funcs.find_opt name) -> None
  | Some _ -> Refusal.refuse "the name '%s' is taken" name
  | None ->
    let v = Cil.makeGlobalVar ~ghost:true ~loc name Compat.procedure_type in
    v.vdefined <- true;
    let definition = Cil.emptyFunctionFromVI v in
    let parameter = Cil.makeFormalVar definition ~ghost:true ~loc parameter.name (Ghost_compat.as_ghost typ) in
    let stmts = induction_body ~loc definition parameter typ in
    Globals.Functions.replace_by_definition (Cil.empty_funspec ()) definition loc;
    Injected_clauses.insert_global kf (GFun (definition, loc));
    let lemma = Globals.Functions.get v in
    Annotations.register_funspec lemma;
    Stmts.rebuild_cfg lemma;
    List.iter (Stmts.adopt lemma) stmts;
    let add (clause : Entry.clause) =
      ignore (Injected_clauses.add_to_contract lemma ~label { clause with acsl = Macros.expand kf clause.acsl })
    in
    List.iter add contract;
    variable v
