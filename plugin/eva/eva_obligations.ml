open Cil_types

type t = {
  guards : code_annotation list;  (** those of [Guards], which are read back from the kernel's table of alarms *)
  stated : (kernel_function * (Obligation.t * Property.t option) list) list;
  (** the others, each with its assertion *)
}

type outcome = {
  discharged : (Eva_run.property * string) list;
  unsettled : Eva_run.property list;
  runs_suffice : bool;
}

(* In the form that Eva can decide. *)
let in_one_object a b =
  let a = Pointer_terms.(uncast (of_exp a)) and b = Pointer_terms.(uncast (of_exp b)) in
  Logic_const.(pands [ Pointer_terms.same_block a b; pobject_pointer (here_label, a); pobject_pointer (here_label, b) ])

let state kf (it : Obligation.t) =
  let formula =
    match (it.evidence, it.kind, it.subject) with
    | Formula _, (Comparison | Difference), Pointers (a, b) -> Some (in_one_object a b)
    (* Its formula reads variables that only WP is given. *)
    | Formula _, Member_bound, _ -> None
    | Formula p, _, _ -> Some p
    | (Rule _ | Unstated | Refused _), _, _ -> None
  in
  (it, Option.map (fun p -> Property.ip_of_code_annot_single kf it.stmt (Obligation.install kf it p)) formula)

(* Eva creates a variable at its initialiser, and drops the executions that jump past that and then use it. This has it
   create the variable with its block, as C17 6.2.4p6 says. *)
let declare_early kf =
  let has_label block =
    List.exists (fun stmt -> stmt.labels != []) (Walk.statements (Walk.all (List.map Walk.stmt block.bstmts)))
  in
  let around = Walk.enclosing_blocks kf in
  let of_stmt stmt =
    match stmt.skind with
    | Instr (Local_init (v, _, _))
      when List.exists (fun block -> List.memq v block.blocals && has_label block) (around stmt) ->
      v.vdefined <- false
    | _ -> ()
  in
  List.iter of_stmt (Funcs.statements kf)

let repair_code functions =
  List.iter Eva_meaning.hide_conversions functions;
  Partial_stores.forget_cut_cells functions;
  Eva_padding.forget_after_stores functions

let install ~entry =
  let functions = List.filter Funcs.is_user_code (Pointer_graph.reached_from entry) in
  List.iter declare_early functions;
  List.iter (fun kf -> ignore (Normal_form.apply kf)) functions;
  Eva_meaning.restate ~entry functions;
  let of_function kf =
    let obligations = Obligations.of_function { kf; is_bytewise = true } and written = Funcs.code_annotations kf in
    Eva_guards.add kf;
    let is_new (_, annotation) = not (List.exists (fun (_, old) -> old == annotation) written) in
    let guards = List.map snd (List.filter is_new (Funcs.code_annotations kf)) in
    (guards, (kf, List.map (state kf) (obligations.all @ Eva_overlaps.of_function kf)))
  in
  let guards, stated = List.split (List.map of_function functions) in
  repair_code functions;
  { guards = List.concat guards; stated }

(* A run bounds a pointer by its member only while it keeps the member's type, and only inside an object. *)
let escapes_runs (kf, ({ kind; stmt; subject; _ } : Obligation.t), by) =
  let pointers =
    match subject with Pointer e -> [ e ] | Pointers (a, b) -> [ a; b ] | Call | Statement -> Calls.args stmt
  in
  let is_lost (target : Points_to.target) =
    Option.is_some target.part && (target.is_retyped || match target.root with Address -> true | _ -> false)
  in
  by = None && kind = Member_bound
  && List.exists (fun e -> List.exists is_lost (Points_to.of_exp Bytewise kf e)) pointers

(* Whether only allocated blocks are in doubt, and those of one allocation are all reached at one type. *)
let blocks_keep_one_type stated =
  let uses kf (({ kind; evidence; subject; _ } : Obligation.t), _) =
    match (kind, evidence, subject) with
    | Effective_type, Unstated, Pointer e ->
      List.map (fun it -> (it, Option.get (Layout.target (Cil.typeOf e)))) (Points_to.of_exp Bytewise kf e)
    | _ -> []
  in
  let first_use = Hashtbl.create 8 in
  let agrees ((target : Points_to.target), typ) =
    match target.root with
    | _ when target.unions != [] -> false
    | Allocated (site :: _) when Layout.is_void target.cell ->
      if not (Hashtbl.mem first_use site.sid) then Hashtbl.add first_use site.sid typ;
      Layout.same (Hashtbl.find first_use site.sid) typ
    | Outside _ when Layout.is_void target.cell -> true
    | _ -> Layout.starts_with target.cell typ && Option.is_none target.cast_by
  in
  List.for_all (fun (kf, all) -> List.for_all agrees (List.concat_map (uses kf) all)) stated

(* Where Eva may have lost executions, neither its answers nor its dead code can be believed. *)
let leaves_all_to_runs { stated; _ } =
  let is_seen kf (({ kind; evidence; _ } as it : Obligation.t), _) =
    match (evidence, kind) with
    | Rule _, _ | _, (Comparison | Difference | Dangling | Initialisation | Effective_type | Function_pointer) -> true
    | _, Member_bound -> not (escapes_runs (kf, it, None))
    | _ -> false
  in
  blocks_keep_one_type stated && List.for_all (fun (kf, all) -> List.for_all (is_seen kf) all) stated

(* A run takes the operands in one order, in which a call that exits may hide a fault. *)
let depends_on_order kf =
  List.exists (fun it -> Unordered.(to_evaluate_early ~only_exits:true it.operands) != []) (Unordered.of_function kf)

let outcome { guards; stated = all } ~reached =
  if not (List.for_all (fun guard -> Option.is_some (Alarms.find guard)) guards) then
    failwith "the kernel has lost a guard";
  let addresses = Eva_addresses.start reached in
  let judge kf ((it : Obligation.t), property) =
    match (it.evidence, property) with
    | Rule rule, _ -> Some (Obligation.rule_name rule)
    | _, Some property -> if Eva_run.holds property then Some "Eva" else None
    | _, None -> if Eva_addresses.discharges addresses kf it then Some "Eva" else None
  in
  let of_function kf =
    (* A function that was entered and has no list stops the run: nothing may pass for want of obligations. *)
    let is_live ((it : Obligation.t), _) =
      Eva.Results.is_reachable it.stmt && match it.evidence with Refused _ -> false | _ -> true
    in
    List.map (fun ((it, _) as stated) -> (kf, it, judge kf stated)) (List.filter is_live (List.assq kf all))
  in
  let judged =
    List.concat_map of_function reached
    @ List.map (fun (kf, it) -> (kf, it, None)) (Eva_initialisation.doubts reached)
  in
  let sort (kf, (it : Obligation.t), by) =
    let owner = Funcs.name kf in
    (* WP makes the other formulas for itself. *)
    let twin = match (it.kind, it.evidence) with Initialisation, Formula p -> Some (Show.predicate p) | _ -> None in
    let property status : Eva_run.property =
      { owner; clause = Clause.fact ~owner (Obligation.clause it); status; twin }
    in
    match by with Some by -> Either.Left (property Valid, by) | None -> Right (property Unknown)
  in
  let discharged, unsettled = List.partition_map sort judged in
  {
    discharged = List.map (fun property -> (property, "Eva")) (Eva_run.valid_guards ()) @ discharged;
    unsettled;
    runs_suffice = not (List.exists escapes_runs judged || List.exists depends_on_order reached);
  }
