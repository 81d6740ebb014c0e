open Cil_types

type gap = { owner : string; place : Place.t option; why : string; instead : string }

type t = {
  tuning : Plan.tuning;
  eva : Eva_run.t;
  unsettled : Eva_run.property list;
  discharged : (Eva_run.property * string) list;
  runs_suffice : bool;
  called : string list;
  gaps : gap list;
  unreached : (string * int) list;
}

let gap kf loc ~instead why = { owner = Funcs.name kf; place = Place.of_loc loc; why; instead }
let is_about_ending (kind : Clause_kind.t) = List.mem kind [ Terminates; Decreases; Loop_variant; No_exit ]

(* Eva points such a pointer at a small block of its own making, which is not every input. *)
let invented_inputs entry reached =
  let harness = "Write a harness that sets it up, with Frama_C_interval for what varies, and name that as `entry`." in
  let named kf = Walk.variables (Walk.body kf) @ Walk.logic_variables (Uses.whole kf) in
  let is_input v = Scalars.holds_pointer v.vtype && List.memq v (named entry) in
  let is_foreign v = Scalars.holds_pointer v.vtype && not (v.vdefined || Place.in_libc v.vdecl) in
  let invented v what =
    gap entry v.vdecl ~instead:harness (Printf.sprintf "%s %s, and holds a pointer" v.vorig_name what)
  in
  List.map
    (fun v -> invented v "is an input of the entry point")
    (List.filter is_input (Kernel_function.get_formals entry))
  @ List.map
    (fun v -> invented v "is defined in no loaded file")
    (List.filter is_foreign (Uses.of_functions reached).variables)

let unbounded_floats entry reached =
  let is_foreign v = not (v.vdefined || Place.in_libc v.vdecl) in
  let unbounded v =
    gap entry v.vdecl ~instead:"Require \\is_finite of it, or set it in a harness."
      (Printf.sprintf "the input %s may be infinite or not a number, and Eva takes it to be finite" v.vorig_name)
  in
  Kernel_function.get_formals entry @ List.filter is_foreign (Uses.of_functions reached).variables
  |> List.filter (fun v -> not (Finite_inputs.are_required entry v))
  |> List.map unbounded

(* Eva derives an address only from the direct sources in a [\from]. *)
let makes_pointer ({ location; sources; _ } : Frame.entry) =
  let holds_pointer t =
    match Pointer_terms.element t.term_type with Ctype typ -> Scalars.holds_pointer typ | _ -> false
  in
  let is_source t = holds_pointer t && not (List.mem "indirect" t.term_name) in
  holds_pointer location && Option.fold ~none:false ~some:(Fun.negate (List.exists is_source)) sources

let unfollowed_call kf (stmt, callee) =
  let gap ~instead why = Some (gap kf (Stmts.loc stmt) ~instead (Printf.sprintf why (Funcs.name callee))) in
  match Eva.Analysis.status callee with
  | Analyzed Complete when Funcs.is_user_code callee -> None
  | _ when Funcs.is_user_code callee && List.memq callee (Calls.closure (Calls.callees callee)) ->
    gap "Eva did not follow the recursion of %s to its end" ~instead:"Bound its depth, or use level `safety`."
  | _ when Funcs.is_user_code callee ->
    gap "Eva did not analyse the body of %s" ~instead:"Rename it, if libc has that name."
  | _ when not (List.memq callee (Calls.targets stmt)) ->
    gap "%s has no body, and is called through a pointer" ~instead:"Call it from a function that has a body."
  | _ when (not (Funcs.is_libc callee)) && List.exists makes_pointer (Frame.entries callee) ->
    gap "%s gives a pointer that comes from no other, which Eva takes for null"
      ~instead:"Name in its \\from a pointer to the object, or give it a body."
  | Analyzed _ when List.exists (fun (_, a) -> Option.is_some (Alarms.find a)) (Funcs.code_annotations callee) ->
    gap "Eva sees a possible runtime error inside libc's %s" ~instead:"Check its arguments."
  | _ -> None

(* Beyond the depth that it unrolls, Eva takes a recursive call to meet its contract. *)
let cut_recursion entry (message : Diagnostics.message) =
  if Basics.contains ~part:"for recursive calls" (Basics.one_line message.text) then
    let why = "Eva did not follow this recursion to its end" in
    Some
      {
        (gap entry Compat.unknown_loc why ~instead:"Bound its depth, or use level `safety`.") with
        place = message.place;
      }
  else None

(* Eva takes the gaps between the ranges to be valid too. *)
let between_ranges kf stmt =
  let absolute e =
    let value = Eva.Results.as_cvalue (Eva.Results.eval_exp e (Eva.Results.before stmt)) in
    Cvalue.V.find Base.null value
  in
  let strays lval =
    let addresses = absolute (Cil.mkAddrOf ~loc:(Stmts.loc stmt) lval)
    and size = (Cil.bitsSizeOf (Cil.typeOfLval lval) + 7) / 8 in
    (not (Ival.is_bottom addresses))
    &&
    match Ival.min_and_max addresses with
    | Some first, Some last -> Option.is_none (Valid_ranges.holding ~first ~last ~size)
    | _ -> true
  in
  let is_absolute e = Scalars.holds_pointer (Cil.typeOf e) && not (Ival.is_included (absolute e) Ival.zero) in
  let call = Calls.of_stmt stmt in
  let accessed =
    List.filter
      (function Mem _, _ -> true | Var _, _ -> false)
      (List.map fst (Calls.stores stmt) @ Stmts.loaded stmt)
  in
  let given =
    match call with
    | Some call when not (List.for_all Funcs.is_user_code (Eva.Results.callee stmt)) -> call.args
    | _ -> []
  in
  if List.exists strays accessed || List.exists is_absolute given then
    Some
      (gap kf (Stmts.loc stmt) "this access is not shown to stay in one valid range"
         ~instead:"Bound the address, or widen the range.")
  else None

let stray_accesses kf =
  if List.length (Valid_ranges.all ()) < 2 then []
  else List.filter_map (between_ranges kf) (List.filter Eva.Results.is_reachable (Funcs.statements kf))

let misrounded kf =
  let why =
    "Eva rounds an integer above 2^53 twice when it becomes a float, and once in ACSL; and it rounds a negative number \
     towards zero when it shifts it by a range of amounts"
  and instead = "Bound it, convert it to double first, or shift an unsigned number." in
  List.map (fun stmt -> gap kf (Stmts.loc stmt) why ~instead) (Eva_run.misrounded kf)

(* Eva keeps an address whole through a conversion that cuts it, and so takes the result not to be 0. *)
let cut_addresses kf =
  let is_narrow typ =
    match Compat.shape typ with
    | Int IBool -> false
    | Int _ | Enum _ -> Cil.bitsSizeOfBitfield typ < Cil.bitsSizeOf (Compat.pointer_to typ)
    | _ -> false
  in
  let cuts stmt e =
    match e.enode with
    | CastE (typ, inner)
      when is_narrow typ && not (is_narrow (Cil.typeOf inner) || Scalars.holds_float (Cil.typeOf inner)) ->
      let value = Eva.Results.(as_cvalue (eval_exp inner (before stmt))) in
      not (Cvalue.V.is_included value Cvalue.V.top_int)
    | _ -> false
  in
  let has_one stmt = Eva.Results.is_reachable stmt && List.exists (cuts stmt) (Stmts.evaluated stmt) in
  let at stmt =
    gap kf (Stmts.loc stmt) "Eva does not cut an address to a narrower type" ~instead:"Keep it in a uintptr_t."
  in
  List.map at (List.filter has_one (Funcs.statements kf))

let unreached kf =
  let is_missed stmt = Acting_statements.is_one stmt && not (Eva.Results.is_reachable stmt) in
  List.map (fun id -> (Funcs.name kf, id)) (List.filter_map Stmts.id (List.filter is_missed (Funcs.statements kf)))

(* Eva drops the executions that break a claim. It reads these claims more strictly than a run, which goes on. *)
let may_stop_a_sound_run ({ clause; _ } : Eva_run.property) =
  match clause.kind with
  | Guard -> (
      match clause.alarm with
      | Some (Signed_overflow | Unsigned_overflow | Division_by_zero | Shift) -> false
      | Some (Index_bound | Mem_access | Member_bound) -> false
      | _ -> true)
  | Call_requires -> not (Option.fold ~none:false ~some:Funcs.is_user_code (Option.bind clause.callee Funcs.find_opt))
  | _ -> false

(* Eva may call a claim on memory false that a run accepts, and then takes the rest for dead. *)
let is_disputable ({ clause; _ } : Eva_run.property) = clause.kind <> Guard

(* WP takes every [_Bool] to be 0 or 1, and at this level it may not see the function that wrote other bytes there. *)
let withhold_bools is_seen (alarm : Eva_run.property) =
  let kf = Funcs.find alarm.owner in
  let may_be_forged lval = Scalars.is_bool (Cil.typeOfLval lval) && is_seen kf lval in
  let stmt = if alarm.clause.alarm = Some Bool_value then Option.bind alarm.clause.stmt_id (Stmts.find kf) else None in
  if List.exists may_be_forged (Option.fold ~none:[] ~some:Stmts.loaded stmt) then { alarm with twin = None } else alarm

let analyse tuning ~entry =
  let obligations = Eva_obligations.install ~entry in
  Eva_run.compute tuning ~entry ~library:false;
  let eva = Eva_run.report ~library:false in
  let reached = List.map Funcs.find eva.reached in
  let eva = { eva with alarms = List.map (withhold_bools (Eva_padding.seen_at_other_types reached)) eva.alarms } in
  let calls = List.concat_map (fun kf -> List.map (fun call -> (kf, call)) (Eva_run.calls kf)) reached in
  let unsettled, settled = List.split (List.map Eva_run.claims reached) in
  let outcome = Eva_obligations.outcome obligations ~reached in
  let never_starts =
    if List.memq entry reached then []
    else [ gap entry (Funcs.loc entry) "no execution meets its precondition" ~instead:"Remove the contradiction." ]
  in
  let bodiless = List.filter (fun kf -> not (Funcs.is_user_code kf)) (List.map (fun (_, (_, kf)) -> kf) calls) in
  let names kf = [ Funcs.name kf; (Kernel_function.get_vi kf).vorig_name ] in
  let gaps =
    never_starts @ invented_inputs entry reached @ unbounded_floats entry reached
    @ List.filter_map (fun (kf, call) -> unfollowed_call kf call) calls
    @ List.concat_map stray_accesses reached @ List.concat_map misrounded reached
    @ List.concat_map cut_addresses reached
    @ List.filter_map (cut_recursion entry) eva.messages
  in
  let is_followed =
    gaps = [] && eva.messages = []
    && (not (List.exists is_disputable eva.invalid))
    && not (List.exists may_stop_a_sound_run (eva.alarms @ List.concat unsettled))
  in
  {
    tuning;
    eva;
    unsettled = List.concat unsettled @ outcome.unsettled;
    discharged = List.map (fun claim -> (claim, "Eva")) (List.concat settled) @ outcome.discharged;
    runs_suffice = outcome.runs_suffice && (is_followed || Eva_obligations.leaves_all_to_runs obligations);
    called = List.sort_uniq compare (List.concat_map names bodiless);
    unreached = List.concat_map unreached reached;
    gaps;
  }

let relocate move run =
  {
    run with
    eva = Eva_run.relocate move run.eva;
    unsettled = List.map (Eva_run.relocate_property move) run.unsettled;
    discharged = List.map (fun (claim, by) -> (Eva_run.relocate_property move claim, by)) run.discharged;
    gaps = List.map (fun gap -> { gap with place = move gap.place }) run.gaps;
  }
