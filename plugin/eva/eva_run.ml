open Cil_types

type status = Valid | Invalid | Inconsistent | Unknown
type property = { owner : string; clause : Clause.fact; status : status; twin : string option }

type t = {
  reached : string list;
  alarms : property list;
  invalid : property list;
  valid : string list;
  messages : Diagnostics.message list;
}

(* Those that Eva's own levels of precision add, but for its equalities: they keep [p == &r->m] after [r] has changed,
   and so make live code dead. *)
let domains precision =
  let from (level, name) = if precision >= level then Some name else None in
  String.concat "," (List.filter_map from [ (0, "cvalue"); (1, "symbolic-locations"); (3, "gauges"); (5, "octagon") ])

let compute ({ precision; slevel; unroll; recursion_depth; fresh_allocation } : Plan.tuning) ~entry ~library =
  let set_int name = Option.iter (Dynamic.Parameter.Int.set name) in
  set_int "-eva-precision" precision;
  Option.iter (fun level -> Dynamic.Parameter.String.set "-eva-domains" (domains level)) precision;
  (* Unrolling short loops shows that they initialise their arrays. *)
  if precision = None then Dynamic.Parameter.Int.set "-eva-auto-loop-unroll" 128;
  set_int "-eva-slevel" slevel;
  set_int "-eva-auto-loop-unroll" unroll;
  set_int "-eva-unroll-recursive-calls" recursion_depth;
  if fresh_allocation then Dynamic.Parameter.String.set "-eva-alloc-builtin" "fresh";
  Dynamic.Parameter.Bool.off "-eva-remove-redundant-alarms" ();
  (* Or it would follow only one outcome of a comparison that it objects to. *)
  Dynamic.Parameter.Bool.on "-eva-undefined-pointer-comparison-propagate-all" ();
  (* Its cache of calls ignores what annotations read, and so skips them when only that has changed. *)
  if not library then Dynamic.Parameter.Bool.off "-eva-memexec" ();
  Dynamic.Parameter.Int.set "-eva-verbose" 0;
  Globals.set_entry_point (Funcs.name entry) library;
  Stmts.forget_automata ();
  Eva_builtins.restrict ~errno_matters:(Libc_contracts.tracks_errno ());
  Eva.Analysis.compute ();
  if Eva.Analysis.current_computation_state () <> Computed then failwith ("Eva aborted: " ^ Diagnostics.last_error ())

let entered = Eva_members.is_entered

let misrounded kf =
  let is_large stmt e =
    let exact = Z.shift_left Z.one 53 and value = Eva.Results.(as_cvalue (eval_exp e (before stmt))) in
    not (Cvalue.V.is_included value (Cvalue.V.inject_ival (Ival.inject_range (Some (Z.neg exact)) (Some exact))))
  in
  (* By a range of amounts, Eva shifts a negative number as it divides, towards zero. *)
  let is_truncated stmt a n =
    let integers = Eva_members.integer (Eva.Results.before stmt) in
    not (Ival.is_included (integers a) Ival.positive_integers || Ival.is_small_set (integers n))
  in
  let is_misrounded stmt e =
    match e.enode with
    | BinOp (Shiftrt, a, n, _) -> is_truncated stmt a n
    | CastE (typ, inner) -> (
        match (Compat.shape typ, Compat.shape (Cil.typeOf inner)) with
        | Float FFloat, (Int _ | Enum _) -> is_large stmt inner
        | _ -> false)
    | _ -> false
  in
  let has_one stmt = Eva.Results.is_reachable stmt && List.exists (is_misrounded stmt) (Stmts.evaluated stmt) in
  (if Real_conversions.may_round kf then [ Kernel_function.find_first_stmt kf ] else [])
  @ List.filter has_one (Funcs.statements kf)

let orders_pointers stmt =
  let orders e = match e.enode with BinOp ((Lt | Le | Gt | Ge), _, _, _) -> true | _ -> false in
  List.exists orders
    (Walk.expressions (match stmt.skind with If (test, _, _, _) -> Walk.exp test | _ -> Walk.stmt stmt))

let is_in_union stmt lval =
  let targets =
    match lval with
    | Mem e, _ -> Points_to.of_exp Bytewise (Kernel_function.find_englobing_kf stmt) e
    | Var _, _ -> []
  in
  Unions.along lval != [] || List.exists (fun (target : Points_to.target) -> target.unions != []) targets

(* What WP can prove to rule the alarm out. It knows no [\pointer_comparable]. *)
let twin stmt (alarm : Alarms.alarm) (clause : Clause.t) =
  let pointer e = "(" ^ Show.exp (Cil.stripCasts e) ^ ")" in
  match alarm with
  | Pointer_comparison (Some a, b) ->
    let same_block = Printf.sprintf "\\base_addr%s == \\base_addr%s" (pointer a) (pointer b) in
    if orders_pointers stmt then Some same_block
    else
      let usable e = Printf.sprintf "(%s == \\null || \\valid_read%s)" (pointer e) (pointer e) in
      Some (Printf.sprintf "%s || %s && %s" same_block (usable a) (usable b))
  | Dangling lval -> Heap_model.not_dangling (Kernel_function.find_englobing_kf stmt) lval
  (* WP takes every [_Bool] to be 0 or 1, whatever another member of its union was given. *)
  | Invalid_bool lval when is_in_union stmt lval -> None
  | Function_pointer _ -> None
  | _ -> Some clause.text

let status property =
  match Property_status.get property with
  | Best (True, _) -> Valid
  | Best ((False_if_reachable | False_and_reachable), _) -> Invalid
  | Inconsistent _ -> Inconsistent
  | _ -> Unknown

let describe ?twin kf property =
  let owner = Funcs.name kf in
  { owner; clause = Clause.fact ~owner (Clause.describe property); status = status property; twin }

(* Eva goes on only with the executions that meet an assertion. So after one that is open, it may try no other. *)
let holds property =
  let is_open other = match Property_status.get other with Best (True, _) | Never_tried -> false | _ -> true in
  match (Property_status.get property, property) with
  | Best (True, _), _ -> true
  | Never_tried, IPCodeAnnot { ica_kf; ica_stmt; ica_ca } ->
    let is_assumed a =
      match a.annot_content with AAssert (_, p) -> a.annot_id < ica_ca.annot_id && p.tp_kind = Assert | _ -> false
    in
    List.exists is_open
      (List.concat_map
         (Property.ip_of_code_annot ica_kf ica_stmt)
         (List.filter is_assumed (Annotations.code_annot ica_stmt)))
  | _ -> false

(* Eva objects to a test against null of a pointer that has left its object. Pointer arithmetic with no access is not
   checked, so that is no obligation. *)
let is_null_test stmt : Alarms.alarm -> bool = function
  | Pointer_comparison (None, _) -> true
  | Pointer_comparison (Some a, b) -> (Layout.is_null a || Layout.is_null b) && not (orders_pointers stmt)
  | _ -> false

(* Eva's own alarms, and the guards that it was given. *)
let guards ~valid =
  let add _ kf stmt ~rank:_ alarm annotation found =
    let property = Property.ip_of_code_annot_single kf stmt annotation in
    if
      is_null_test stmt alarm || not (Funcs.is_user_code kf && Eva.Results.is_reachable stmt && holds property = valid)
    then found
    else describe ?twin:(if valid then None else twin stmt alarm (Clause.describe property)) kf property :: found
  in
  let order alarm = (alarm.owner, alarm.clause.stmt_id, alarm.clause.text) in
  List.sort (fun a b -> compare (order a) (order b)) (Alarms.fold add [])

let valid_guards () = guards ~valid:true

let calls kf =
  let is_made stmt = Option.is_some (Calls.of_stmt stmt) && Eva.Results.is_reachable stmt in
  let of_stmt stmt = List.map (fun callee -> (stmt, callee)) (Eva.Results.callee stmt) in
  List.concat_map of_stmt (List.filter is_made (Funcs.statements kf))

let call_preconditions kf =
  let of_call (stmt, callee) =
    List.map snd (Statuses_by_call.all_call_preconditions_at ~warn_missing:false callee stmt)
  in
  List.concat_map of_call (calls kf)

(* The user's own properties, with the preconditions of the calls they make. *)
let properties kf =
  let is_claim property =
    let kind = (Clause.describe property).kind in
    not (List.mem kind [ Guard; Requires; Assumes; Behavior; From; Allocation; Admit ])
  in
  List.filter is_claim (Clause.of_function kf @ call_preconditions kf)

let claims kf =
  let is_open property =
    let clause = Clause.describe property in
    Property.has_status property
    && (status property <> Valid || Eva_meaning.is_doubtful kf property)
    && Option.fold ~none:true ~some:Eva.Results.is_reachable clause.stmt
  in
  let unsettled, settled = List.partition is_open (properties kf) in
  let unsure it = if it.status = Valid then { it with status = Unknown } else it in
  (List.map (fun property -> unsure (describe kf property)) unsettled, List.map (describe kf) settled)

let report ~library =
  let reached = List.filter entered (Funcs.user_code ()) in
  let claims = List.concat_map (fun kf -> List.map (fun p -> (kf, p)) (properties kf)) reached in
  let with_status wanted = List.filter (fun (_, p) -> List.mem (status p) wanted) claims in
  let is_sure (kf, p) = not (Eva_meaning.is_doubtful kf p) in
  let marker (kf, p) = Clause.marker ~owner:(Funcs.name kf) (Clause.describe p) in
  {
    reached = List.map Funcs.name reached;
    alarms = guards ~valid:false;
    invalid = List.map (fun (kf, p) -> describe kf p) (with_status [ Invalid; Inconsistent ]);
    valid = List.map marker (if library then [] else List.filter is_sure (with_status [ Valid ]));
    messages =
      List.filter (fun (message : Diagnostics.message) -> message.category <> Some "alarm") (Diagnostics.drain ());
  }

let relocate_property move property =
  { property with clause = { property.clause with place = move property.clause.place } }

let relocate move result =
  let moved = List.map (relocate_property move) in
  {
    result with
    alarms = moved result.alarms;
    invalid = moved result.invalid;
    messages = List.map (Diagnostics.relocate move) result.messages;
  }
