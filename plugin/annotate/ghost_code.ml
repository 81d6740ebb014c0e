open Cil_types

type added = (string * Wire.t) list option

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
  | TBinOp (op, a, b), _, _ -> Compat.binary ~loc op (exp ~loc a) (exp ~loc b)
  | TUnOp (op, a), _, _ ->
    let a = exp ~loc a in
    let typ = if op = LNot then Compat.int_type else Cil.typeOf (Compat.binary ~loc PlusA a (Cil.zero ~loc)) in
    Cil.new_exp ~loc (UnOp (op, (if op = LNot then a else cast typ a), typ))
  | (TConst _ | TSizeOf _), _, _ -> Compat.exp_of_term t
  | _ -> Wire.refuse "`%s` is not a plain C expression, which ghost code needs" (Show.term t)

and lval ~loc (host, offset) =
  let rec c_offset = function
    | TNoOffset -> NoOffset
    | TField (f, rest) -> Field (f, c_offset rest)
    | TIndex (i, rest) -> Index (exp ~loc i, c_offset rest)
    | TModel _ -> Wire.refuse "ghost code cannot use a model field"
  in
  match host with
  | TVar { lv_origin = Some v; _ } -> (Var v, c_offset offset)
  | TMem address -> (Mem (exp ~loc address), c_offset offset)
  | TVar _ | TResult _ -> Wire.refuse "ghost code can use only C and ghost variables"

let parse_exp kf stmt text = exp ~loc:(Stmts.loc stmt) (Acsl_parse.term kf stmt (Macros.expand kf text))
let type_of kf key entry = Acsl_parse.typ (Macros.expand kf (Wire.get_string key entry))
let ghost kind = Cil.mkStmt ~ghost:true ~valid_sid:true kind
let same_type a b = Show.typ (Compat.without_ghost a) = Show.typ b

(* A variable of that name: the same ghost is no fault, anything else is. *)
let is_declared name typ variables =
  match List.find_opt (fun v -> v.vname = name) variables with
  | None -> false
  | Some v when v.vghost && same_type v.vtype typ -> true
  | Some _ -> Wire.refuse "the name '%s' is taken" name

let globals () = Globals.Vars.fold (fun v _ all -> v :: all) (Globals.Functions.fold (fun kf all -> Kernel_function.get_vi kf :: all) [])
let variables kf = Kernel_function.get_formals kf @ Kernel_function.get_locals kf

let add_global kf entry =
  let name = Wire.get_string "name" entry and typ = type_of kf "type" entry and loc = Funcs.loc kf in
  if is_declared name typ (globals ()) then None
  else begin
    let initial text =
      let value = cast typ (parse_exp kf (Kernel_function.find_first_stmt kf) text) in
      if Cil.isConstant value then Compat.single_initializer value else Wire.refuse "a global's initial value must be constant"
    in
    let init = Option.fold ~none:{ init = None } ~some:initial (Wire.find_string "expr" entry) in
    let v = Cil.makeGlobalVar ~ghost:true ~loc name (Compat.as_ghost typ) in
    v.vdefined <- true;
    Globals.Vars.add v init;
    Injected_clauses.insert_global kf (GVar (v, init, loc));
    Some [ ("vid", Wire.int v.vid) ]
  end

(* Callers pass 0 until they are written to pass something else. *)
let pass_zero kf ~position typ =
  let extend (stmt, callee) =
    match (stmt.skind, Calls.of_stmt stmt) with
    | Instr instr, Some call when callee == kf -> (
      let loc = Stmts.loc stmt in
      let args = Basics.take position call.args @ (cast typ (Cil.zero ~loc) :: List.filteri (fun i _ -> i >= position) call.args) in
      match instr with
      | Local_init (v, ConsInit (f, _, kind), _) -> stmt.skind <- Instr (Local_init (v, ConsInit (f, args, kind), loc))
      | _ -> stmt.skind <- Instr (Compat.make_call ~loc call.result (Kernel_function.get_vi kf) args))
    | _ -> ()
  in
  List.iter extend (List.concat_map Calls.sites (Funcs.user_code ()))

let add_formal kf entry =
  let name = Wire.get_string "name" entry and typ = type_of kf "type" entry and where = Wire.get_string "where" entry in
  let definition = Kernel_function.get_definition kf in
  if is_declared name typ (variables kf) then None
  else begin
    if not (where = "$" || where = "^" || List.exists (fun v -> v.vghost && v.vname = where) definition.sformals) then
      Wire.refuse "`where` is $, ^ or the name of a ghost formal, not '%s'" where;
    let v = Cil.makeFormalVar definition ~ghost:true ~where ~loc:(Funcs.loc kf) name (Compat.as_ghost typ) in
    let rec index i = function w :: rest when w != v -> index (i + 1) rest | _ -> i in
    pass_zero kf ~position:(index 0 definition.sformals) typ;
    Some [ ("vid", Wire.int v.vid) ]
  end

let new_local kf ~loc name typ =
  let definition = Kernel_function.get_definition kf in
  let v = Cil.makeLocalVar definition ~insert:false ~ghost:true ~loc name (Compat.as_ghost typ) in
  v.vdefined <- true;
  definition.slocals <- definition.slocals @ [ v ];
  v

let place kf stmt ?locals stmts =
  Anchors.insert_before kf stmt ?locals stmts;
  List.iter (Stmts.adopt kf) stmts

let sids stmts = ("sids", Wire.list (fun stmt -> Wire.option Wire.int (Stmts.id stmt)) stmts)

let assignment kf stmt entry =
  let loc = Stmts.loc stmt in
  match (parse_exp kf stmt (Wire.get_string "name" entry)).enode with
  | Lval ((Var v, _) as target) when v.vghost ->
    Set (target, cast (Compat.without_ghost (Cil.typeOfLval target)) (parse_exp kf stmt (Wire.get_string "expr" entry)), loc)
  | _ -> Wire.refuse "'%s' is not a ghost variable, and ghost code may write nothing else" (Wire.get_string "name" entry)

let call kf stmt entry =
  let callee = Funcs.find (Wire.get_string "name" entry) in
  let formals = Kernel_function.get_formals callee and args = Macros.arguments (Option.value (Wire.find_string "expr" entry) ~default:"") in
  if not (Kernel_function.get_vi callee).vghost then Wire.refuse "%s is not a ghost function" (Funcs.name callee);
  if List.length formals <> List.length args then Wire.refuse "%s takes %d arguments" (Funcs.name callee) (List.length formals);
  let argument formal text = cast (Compat.without_ghost formal.vtype) (parse_exp kf stmt text) in
  Compat.make_call ~loc:(Stmts.loc stmt) None (Kernel_function.get_vi callee) (List.map2 argument formals args)

let rec ghosts_before ~seen stmt =
  let is_transparent s = (s.ghost || match s.skind with Instr (Skip _) | Block _ -> true | _ -> false) && not (List.memq s seen) in
  List.concat_map (fun s -> s :: ghosts_before ~seen:(s :: stmt :: seen) s) (List.filter is_transparent stmt.preds)

let is_among stmts fresh = List.exists (fun s -> s.ghost && Stmts.head s = Stmts.head fresh) stmts

let add_stmt kf stmt entry =
  let name = Wire.get_string "name" entry and loc = Stmts.loc stmt in
  let added ?locals fresh =
    place kf stmt ?locals [ fresh ];
    Some [ sids [ fresh ] ]
  in
  let unless_there fresh = if is_among (ghosts_before ~seen:[] stmt) fresh then None else added fresh in
  match (Wire.get_string "op" entry, stmt.skind) with
  | "decl", _ ->
    let typ = type_of kf "type" entry in
    if is_declared name typ (variables kf) then None
    else
      let value = cast typ (parse_exp kf stmt (Wire.get_string "expr" entry)) in
      let v = new_local kf ~loc name typ in
      added ~locals:[ v ] (ghost (Instr (Local_init (v, AssignInit (SingleInit value), loc))))
  | "set", _ -> unless_there (ghost (Instr (assignment kf stmt entry)))
  | "call", _ -> unless_there (ghost (Instr (call kf stmt entry)))
  | "label", _ -> (
    let has_label s = List.exists (function Label (other, _, _) -> other = name | _ -> false) s.labels in
    match List.find_opt has_label (Funcs.statements kf) with
    | Some s -> if s.ghost then None else Wire.refuse "the label '%s' is taken" name
    | None ->
      let fresh = ghost (Instr (Skip loc)) in
      let answer = added fresh in
      fresh.labels <- fresh.labels @ [ Label (name, loc, true) ];
      answer)
  | _, If (_, _, otherwise, _) ->
    let fresh = ghost (Instr (assignment kf stmt entry)) in
    let rec leading block = List.concat_map (fun s -> match s.skind with Block b -> leading b | _ -> [ s ]) block.bstmts in
    if is_among (leading otherwise) fresh then None
    else begin
      otherwise.bstmts <- fresh :: otherwise.bstmts;
      Stmts.rebuild_cfg kf;
      Stmts.adopt kf fresh;
      Some [ sids [ fresh ] ]
    end
  | _ -> Wire.refuse "else_set needs an `if` statement, not `%s`" (Stmts.head stmt)

let annotate kf stmt ~label kind text = ignore (Injected_clauses.add_to_stmt kf stmt ~label ~kind (Wire.obj [ ("acsl", Wire.string text) ]))

let add_loop kf stmt ~label entry =
  let name = Wire.get_string "name" entry and typ = type_of kf "type" entry and loc = Stmts.loc stmt in
  if is_declared name typ (variables kf) then None
  else begin
    let value key = parse_exp kf stmt (Wire.get_string key entry) in
    let first = cast typ (value "init") and stop = value "stop" and step = value "step" in
    let v = new_local kf ~loc name typ in
    let counter () = Cil.evar ~loc v in
    let start = ghost (Instr (Local_init (v, AssignInit (SingleInit first), loc))) and leave = ghost (Break loc) in
    let test = ghost (If (Compat.binary ~loc Lt (counter ()) stop, Cil.mkBlock [], Cil.mkBlock [ leave ], loc)) in
    let advance = ghost (Instr (Set (Cil.var v, cast typ (Compat.binary ~loc PlusA (counter ()) step), loc))) in
    let loop = ghost (Loop ([], Cil.mkBlock [ test; advance ], loc, None, None)) in
    let scope = Cil.mkBlock [ start; loop ] in
    scope.blocals <- [ v ];
    place kf stmt [ ghost (Block scope) ];
    let stmts = [ start; loop; test; leave; advance ] in
    List.iter (Stmts.adopt kf) stmts;
    List.iter (fun key -> annotate kf loop ~label ("loop_" ^ key) (Wire.get_string key entry)) [ "invariant"; "assigns"; "variant" ];
    Option.iter (annotate kf advance ~label "assert") (Wire.find_string "assert" entry);
    Some [ ("loop_sid", Wire.option Wire.int (Stmts.id loop)); sids stmts ]
  end

let induction_body ~loc definition parameter typ =
  let n () = Cil.evar ~loc parameter in
  let smaller = cast typ (Compat.binary ~loc MinusA (n ()) (Cil.one ~loc)) in
  let recurse = ghost (Instr (Compat.make_call ~loc None definition.svar [ smaller ])) in
  let test = ghost (If (Compat.binary ~loc Gt (n ()) (Cil.zero ~loc), Cil.mkBlock [ recurse ], Cil.mkBlock [], loc)) in
  let return = ghost (Return (None, loc)) in
  definition.sbody <- Cil.mkBlock [ test; return ];
  [ test; recurse; return ]

let add_lemma_function kf ~label entry =
  let name = Wire.get_string "name" entry and typ = type_of kf "param_type" entry and loc = Funcs.loc kf in
  (match Compat.shape typ with Int _ -> () | _ -> Wire.refuse "`param_type` must be an integer type");
  match List.find_opt (fun v -> v.vname = name) (globals ()) with
  | Some v when v.vghost && Option.is_some (Funcs.find_opt name) -> None
  | Some _ -> Wire.refuse "the name '%s' is taken" name
  | None ->
    let v = Cil.makeGlobalVar ~ghost:true ~loc name Compat.procedure_type in
    v.vdefined <- true;
    let definition = Cil.emptyFunctionFromVI v in
    let parameter = Cil.makeFormalVar definition ~ghost:true ~loc (Wire.get_string "param" entry) (Compat.as_ghost typ) in
    let stmts = induction_body ~loc definition parameter typ in
    Globals.Functions.replace_by_definition (Cil.empty_funspec ()) definition loc;
    Injected_clauses.insert_global kf (GFun (definition, loc));
    let lemma = Globals.Functions.get v in
    Annotations.register_funspec lemma;
    Stmts.rebuild_cfg lemma;
    List.iter (Stmts.adopt lemma) stmts;
    let add kind =
      let clause = Wire.obj [ ("acsl", Wire.string (Macros.expand kf (Wire.get_string kind entry))) ] in
      ignore (Injected_clauses.add_to_contract lemma ~label ~kind clause)
    in
    List.iter add [ "requires"; "decreases"; "assigns"; "ensures" ];
    Some [ ("vid", Wire.int v.vid) ]
