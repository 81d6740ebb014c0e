open Cil_types

let pre = [ ("Pre", Logic_const.pre_label) ]
let is_instruction stmt = match stmt.skind with Instr _ -> true | _ -> false

let point_after kf stmt =
  let point = Code_edit.skip (Stmts.loc stmt) in
  Code_edit.insert_after kf stmt [ point ];
  point

(* The formula speaks of the state before the access. One that also names the state [After] it is checked there. *)
let at_access ~name (declaration : Meta_syntax.property Declaration.t) kf stmt what subject =
  let uses = Meta_formula.uses_label declaration.content and site = Instance.at kf stmt what in
  let instantiate labels = Meta_formula.instantiate declaration kf ~labels:(labels @ pre) subject in
  if uses "After" && is_instruction stmt then begin
    let point = point_after kf stmt and before = Code_edit.label stmt in
    let check p = Instance.check ~name site point (if p.pred_content = Ptrue then p else Logic_const.pat (p, before)) in
    Option.map check (instantiate [ ("Before", before); ("After", Code_edit.label point) ])
  end
  else
    Option.map (Instance.check ~name site stmt)
      (instantiate (if uses "Before" then [ ("Before", Code_edit.label stmt) ] else []))

let at_cells ~name declaration ~placeholder accesses kf =
  let of_access stmt : Accesses.t -> _ = function
    | Cell cell -> at_access ~name declaration kf stmt cell.what (Cell (placeholder, cell))
    | Unknown { what; reason } -> Some (Instance.fault (Instance.at kf stmt what) reason)
  in
  List.concat_map (fun stmt -> List.filter_map (of_access stmt) (accesses stmt)) (Funcs.statements kf)

let unknown_callee = "the callee is not known: list the targets in a `calls` annotation"

let at_calls ~name declaration kf =
  let of_stmt stmt =
    match Calls.of_stmt stmt with
    | Some { callee = Direct f; args; _ } ->
      at_access ~name declaration kf stmt ("calls " ^ f.vorig_name) (Call (f, args))
    | Some { callee = Indirect pointer; _ } ->
      Some (Instance.fault (Instance.at kf stmt ("calls through " ^ Show.exp pointer)) unknown_callee)
    | None -> None
  in
  List.filter_map of_stmt (Funcs.statements kf)

let of_state declaration kf ~labels = Meta_formula.instantiate declaration kf ~labels Nothing

(* Nobody calls [main], so its precondition is checked of the initial state. Any other function that nobody calls has it
   as an assumption. *)
let on_entry ~name declaration kf =
  let at_call p caller stmt =
    match Calls.of_stmt stmt with
    | Some { callee = Direct f; args; _ } when f == Kernel_function.get_vi kf ->
      Some
        (Instance.check ~name
           (Instance.at caller stmt ("calls " ^ f.vorig_name))
           stmt
           (Terms.substitute (Terms.arguments kf args) p))
    | Some { callee = Indirect pointer; _ } when (Kernel_function.get_vi kf).vaddrof ->
      Some (Instance.fault (Instance.at caller stmt ("calls through " ^ Show.exp pointer)) unknown_callee)
    | _ -> None
  in
  let at_start p =
    let start = Code_edit.skip (Funcs.loc kf) in
    Code_edit.prepend kf [ start ];
    Instance.check ~name { owner = kf; loc = Funcs.loc kf; what = "starts" } start p
  in
  match of_state declaration kf ~labels:[] with
  | None -> []
  | Some p ->
    let calls =
      List.concat_map
        (fun caller -> List.filter_map (at_call p caller) (Funcs.statements caller))
        (Funcs.user_code ())
    in
    if Funcs.name kf = "main" && Funcs.is_user_code kf then at_start p :: calls
    else begin
      if Funcs.is_user_code kf then Instance.assume_on_entry kf p;
      if calls = [] && Funcs.is_user_code kf then [ Instance.holds ] else calls
    end

let postcondition (declaration : Meta_syntax.property Declaration.t) kf =
  let on_entry v = (v, Logic_const.told (Terms.of_variable v)) in
  let is_scalar v = match Compat.shape v.vtype with Comp _ -> false | _ -> true in
  let formals = List.map on_entry (List.filter is_scalar (Kernel_function.get_formals kf)) in
  let claim p =
    let p = Terms.substitute formals p in
    if declaration.content.context = Conditional_invariant then Logic_const.pimplies (Logic_const.pold p, p) else p
  in
  Option.map claim (of_state declaration kf ~labels:(("Old", Logic_const.old_label) :: pre))

let on_return ~name declaration kf =
  let site = Instance.at kf (Kernel_function.find_return kf) "returns" in
  Option.to_list (Option.map (Instance.ensures ~name site) (postcondition declaration kf))

(* WP lets a pointer to a structure start in the middle of another. In an array of that structure, C does not. *)
let align_writes (declaration : Meta_syntax.property Declaration.t) kf =
  let structure typ =
    match Compat.shape typ with Comp ({ cstruct = true; _ } as info) -> Some info.ckey | _ -> None
  in
  let align stmt pointer key array =
    match Compat.shape array.vtype with
    | Array (element, _) when structure element = Some key ->
      let p = Cil_const.make_logic_var_local "p" (Ctype (Cil.typeOf pointer)) in
      let first = Cil_const.make_logic_var_local "first" p.lv_type in
      let index = Cil_const.make_logic_var_quant "k" Linteger
      and base v =
        Logic_const.term
          (Tbase_addr (Logic_const.here_label, Logic_const.tvar v))
          (Ctype (Compat.pointer_to Compat.char_type))
      in
      let cell = Logic_const.term (TBinOp (PlusPI, Logic_const.tvar first, Logic_const.tvar index)) first.lv_type in
      let is_cell = Logic_const.pexists ([ index ], Logic_const.prel (Req, Logic_const.tvar p, cell)) in
      Logic_const.pimplies (Logic_const.prel (Req, base p, base first), is_cell)
      |> Terms.bind p (Logic_utils.expr_to_term pointer)
      |> Terms.bind first (Logic_utils.expr_to_term (Cil.mkAddrOrStartOf ~loc:pointer.eloc (Cil.var array)))
      |> Instance.assume kf stmt
    | _ -> ()
  in
  let of_stmt stmt =
    match stmt.skind with
    | Instr (Set ((Mem pointer, Field ({ fcomp = { cstruct = true; ckey; _ }; _ }, _)), _, _)) ->
      List.iter (align stmt pointer ckey) declaration.variables
    | _ -> ()
  in
  List.iter of_stmt (Funcs.statements kf)

let throughout ~name (declaration : Meta_syntax.property Declaration.t) kf =
  let is_private v =
    not (v.vglob || Code_edit.escapes kf v || (v.vformal && Meta_formula.uses_formals declaration.content))
  in
  let change stmt =
    match (stmt.skind, Calls.of_stmt stmt) with
    | _, Some { callee = Direct f; _ } -> Some ("calls " ^ f.vorig_name)
    | Instr (Set ((Var v, _), _, _) | Local_init (v, _, _)), None when is_private v || Funcs.is_generated_variable v ->
      None
    | Instr (Set (lval, _, _)), _ -> Some ("writes " ^ Show.lval lval)
    | Instr (Skip _ | Code_annot _), _ -> None
    | Instr _, _ -> Some ("runs " ^ Stmts.head stmt)
    | _ -> None
  in
  let of_stmt p stmt =
    match (stmt.skind, change stmt, Calls.targets stmt) with
    | Loop _, _, _ -> Some (Instance.loop_invariant ~name (Instance.at kf stmt "loops") stmt p)
    | _, Some what, [ callee ] when not (Funcs.is_user_code callee || Funcs.has_assigns callee) ->
      Some
        (Instance.fault (Instance.at kf stmt what)
           (Funcs.name callee ^ " has no body and no `assigns`, so it may write anything"))
    | _, Some what, _ -> Some (Instance.check ~name (Instance.at kf stmt what) (point_after kf stmt) p)
    | _ -> None
  in
  Option.fold ~none:[]
    ~some:(fun p -> List.filter_map (of_stmt p) (Funcs.statements kf))
    (of_state declaration kf ~labels:[])

(* Only what holds at a function's ends is of use to other proofs. *)
let assume (declaration : Meta_syntax.property Declaration.t) =
  let context = declaration.content.context in
  let of_target kf =
    if List.mem context [ Precond; Weak_invariant; Strong_invariant ] then
      Option.iter (Instance.assume_on_entry kf) (of_state declaration kf ~labels:[]);
    if List.mem context [ Postcond; Weak_invariant; Strong_invariant; Conditional_invariant ] then
      Option.iter (Instance.assume_on_return kf) (postcondition declaration kf)
  in
  List.iter of_target (List.filter Funcs.is_user_code (Meta_syntax.target_functions declaration))

let expand ~name (declaration : Meta_syntax.property Declaration.t) =
  let in_body kf =
    let each steps = List.concat_map (fun step -> step ~name declaration kf) steps in
    match declaration.content.context with
    | Writing -> at_cells ~name declaration ~placeholder:"\\written" Accesses.writes kf
    | Reading -> at_cells ~name declaration ~placeholder:"\\read" Accesses.reads kf
    | Calling -> each [ at_calls ]
    | Precond -> each [ on_entry ]
    | Postcond | Conditional_invariant -> each [ on_return ]
    | Weak_invariant -> each [ on_entry; on_return ]
    | Strong_invariant -> each [ on_entry; throughout; on_return ]
  in
  let of_target kf =
    if Funcs.is_user_code kf then begin
      align_writes declaration kf;
      in_body kf
    end
    else if declaration.content.context = Precond then on_entry ~name declaration kf
    else if Meta_syntax.names_target declaration kf then
      Refusal.refuse "the target %s has no body to check" (Funcs.name kf)
    else []
  in
  List.concat_map of_target (Meta_syntax.target_functions declaration)
