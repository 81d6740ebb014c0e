open Cil_types

type question = {
  entries : kernel_function list;
  drafted : kernel_function list;
  starts_program : kernel_function -> bool;
  skipped : kernel_function -> bool;
  restated : kernel_function list;
}

type finding = { kf : kernel_function; is_helper : bool; outcome : (Recursion.outcome, string) result }

(* What a function's callers tell it. *)
type briefing = {
  layout : Sym.t list;  (** validity and separation *)
  values : Sym.t list;
  hints : Sym.t list;
  overlapping : (Route.region * Route.region) list;
  uninitialised : Sym.root list;
}

type node = {
  func : kernel_function;
  is_inferred : bool;
  is_restated : bool;
  given : Sym.t list;  (** its written precondition, and the initial values that it may count on *)
  mutable briefing : briefing;
  mutable needs_values : bool;  (** its summary is not exact, or not safe, without them *)
  mutable needs_ranges : bool;  (** its own accesses do not show what must be valid *)
  mutable guesses : Run_log.guesses list;
  mutable result : (Recursion.outcome, string) result;
  mutable inputs : string;  (** the digest of what [result] was computed from *)
}

let most_rounds = 4
let most_statements_of_small = 100
let each items f = List.concat_map f items
let find nodes kf = List.find_opt (fun node -> node.func == kf) nodes

let make_node question kf =
  let is_entry = List.memq kf question.entries in
  let is_known v = Compat.is_const v.vtype || (is_entry && question.starts_program kf) in
  let globals = (Uses.of_functions (List.filter Funcs.is_user_code (Calls.closure [ kf ]))).variables in
  let written = Written_spec.contract kf in
  let goals = written.ensures @ List.filter (Sym.has (function App _ -> true | _ -> false)) written.requires in
  {
    func = kf;
    is_inferred = not (is_entry || Written_spec.has_contract kf);
    is_restated = List.memq kf question.restated;
    given = written.requires @ each (List.filter is_known globals) Written_spec.initial_values;
    briefing = { layout = []; values = []; hints = goals; overlapping = []; uninitialised = [] };
    needs_values = Stmts.loops kf <> [];
    needs_ranges = false;
    guesses = [ Ranges; Growth; Cells ];
    result = Error "inference ran out of time";
    inputs = "";
  }

let contract_of nodes kf : Written_spec.contract =
  match find nodes kf with
  | Some { result = Ok outcome; _ } -> outcome.contract
  | Some { is_inferred = true; _ } ->
    raise (Sym.Unsupported (Printf.sprintf "it calls %s, which has no contract" (Funcs.name kf)))
  | Some _ -> Written_spec.contract kf
  | None ->
    Compat.invent_assigns kf;
    Written_spec.contract kf

let setting nodes node : Run_log.setting =
  let { hints; overlapping; uninitialised; _ } = node.briefing in
  {
    kf = node.func;
    contract_of = contract_of nodes;
    hints;
    overlapping;
    uninitialised;
    guesses = node.guesses;
    log = Run_log.create ();
  }

let offered node =
  if node.is_inferred then node.briefing.layout @ if node.needs_values then node.briefing.values else [] else []

(* A precondition must leave every branch alive, even one that today's callers never take. *)
let rec keeping_alive ~attempts node offered ~run ~bodies =
  let outcome = run offered in
  let revive kept facts =
    let own = Route.added facts ~since:offered in
    let keep kept fact = if Oracle.is_feasible ((fact :: kept) @ own) then kept @ [ fact ] else kept in
    if Oracle.is_feasible own then List.fold_left keep [] kept else kept
  in
  let kept = List.fold_left revive offered (each (bodies outcome) Body_analysis.dead_arms) in
  if attempts = 0 || List.compare_lengths kept offered = 0 then outcome
  else keeping_alive ~attempts:(attempts - 1) node kept ~run ~bodies

let refuse_static_locals node (body : Body_analysis.t) =
  let is_static (region : Route.region) =
    match region.loc.root with
    | Var ({ scope = Global; _ } as v) ->
      List.find_opt (fun (static : varinfo) -> static.vid = v.id) (Kernel_function.get_statics node.func)
    | _ -> None
  in
  match List.find_map is_static body.writes with
  | Some v when node.is_inferred ->
    raise
      (Sym.Unsupported (Printf.sprintf "it writes the static local %s, which a contract cannot name" v.vorig_name))
  | _ -> ()

let summarise nodes node : Recursion.outcome =
  let run offered = Body_analysis.run (setting nodes node) (offered @ node.given) in
  let body = keeping_alive ~attempts:2 node (offered node) ~run ~bodies:(fun body -> [ body ]) in
  refuse_static_locals node body;
  let written = Written_spec.contract node.func and assigns = if body.has_frame then Some body.writes else None in
  if not node.is_inferred then
    let ensures =
      if not node.is_restated then written.ensures
      else
        let outputs = Body_analysis.outputs node.func body.writes in
        (Postconditions.derive ~assumed:node.given ~hints:node.briefing.hints ~outputs body.returns).ensures
    in
    let assigns = if written.assigns = None then assigns else written.assigns in
    { body; contract = { written with assigns; ensures }; decreases = None }
  else
    let assumed = body.needs @ body.assumed and outputs = Body_analysis.outputs node.func body.writes in
    let returns =
      List.map (fun (route : Route.route) -> { route with facts = route.facts @ body.needs }) body.returns
    in
    let summary = Postconditions.derive ~assumed ~hints:node.briefing.hints ~outputs returns in
    node.needs_values <- node.needs_values || body.is_stuck || not summary.is_exact;
    node.needs_ranges <- node.needs_ranges || (body.is_stuck && node.briefing.values <> []) || not body.has_frame;
    let requires =
      Oracle.without_redundant node.given (Route.added (List.rev body.assumed) ~since:node.given @ body.needs)
    in
    { body; contract = { requires; assigns; ensures = summary.ensures; reads = body.reads }; decreases = None }

let summarise_cycle nodes group =
  let run offered_to =
    Recursion.solve
      (List.map
         (fun node -> { Recursion.setting = setting nodes node; assumed = offered_to node @ node.given })
         group)
  in
  List.iter
    (fun node ->
       node.needs_values <- true;
       node.needs_ranges <- true)
    group;
  let outcomes =
    match group with
    | [ node ] ->
      keeping_alive ~attempts:2 node (offered node)
        ~run:(fun kept -> run (fun _ -> kept))
        ~bodies:(List.map (fun (o : Recursion.outcome) -> o.body))
    | _ -> run offered
  in
  let tidy node (outcome : Recursion.outcome) =
    refuse_static_locals node outcome.body;
    if node.is_inferred then
      {
        outcome with
        contract = { outcome.contract with requires = Oracle.without_redundant node.given outcome.contract.requires };
      }
    else outcome
  in
  List.map2 tidy group outcomes

(* Quantifiers are numbered afresh in each run, so formulas are compared without their numbers. *)
let rec anonymous depth e =
  let rename k body = anonymous (depth + 1) (Sym.replace (Bound k) ~by:(Bound (-depth)) body) in
  Sym.rewrite
    (function
      | Forall (k, p) -> Some (Forall (-depth, rename k p))
      | Exists (k, p) -> Some (Exists (-depth, rename k p))
      | _ -> None)
    e

let digest nodes group =
  let plain = List.map (anonymous 1) in
  let callee kf =
    match find nodes kf with
    | Some ({ result = Ok { contract = c; _ }; _ } as node) when not (List.memq node group) ->
      Some (plain c.requires, c.assigns, plain c.ensures)
    | _ -> None
  in
  let inputs node =
    ( plain (offered node),
      (if node.needs_values then plain node.briefing.hints else []),
      node.briefing.overlapping,
      node.briefing.uninitialised,
      node.guesses,
      List.map callee (Calls.callees node.func) )
  in
  Digest.string (Marshal.to_string (List.map inputs group) [ No_sharing ])

(* Whether the group had to be analysed again. *)
let update nodes group =
  let inputs = digest nodes group in
  let is_stale = List.exists (fun node -> node.inputs <> inputs) group in
  if is_stale then begin
    let is_cycle = Calls.is_recursive (List.map (fun node -> node.func) group) in
    let results =
      try List.map Result.ok (if is_cycle then summarise_cycle nodes group else List.map (summarise nodes) group) with
      | Sym.Unsupported why -> List.map (fun _ -> Error why) group
      | (Not_found | Invalid_argument _ | Failure _ | Stack_overflow) as fault ->
        List.map (fun _ -> Error ("inference failed: " ^ Worker.explain fault)) group
    in
    List.iter2
      (fun node result ->
         node.result <- result;
         node.inputs <- inputs)
      group results
  end;
  is_stale

let calls_of ~from node =
  each from @@ fun caller ->
  match caller.result with
  | Error _ -> []
  | Ok { body; _ } ->
    let call (site : Run_log.site) =
      let own = List.rev (Route.added site.before.facts ~since:body.assumed) in
      (caller, { Call_context.site; facts = own @ caller.briefing.layout @ caller.briefing.values @ caller.given })
    in
    List.map call (List.filter (fun (site : Run_log.site) -> site.callee == node.func) body.log.sites)

let brief nodes ~from ~is_cycle node ({ body; contract; _ } : Recursion.outcome) =
  let callers = calls_of ~from node in
  let calls = List.map snd callers
  and reads = contract.reads
  and writes = Option.value contract.assigns ~default:body.writes in
  let is_written root =
    List.exists (fun (access : Run_log.access) -> access.is_write && access.region.loc.root = root) body.log.accesses
  in
  (* A read with no bound is in no frame. *)
  let touched =
    if body.is_stuck then List.map (fun (access : Run_log.access) -> access.region) body.log.accesses else []
  in
  let values = if calls = [] then [] else Call_context.facts node.func ~reads ~touched calls in
  let ranges =
    if node.needs_ranges && calls <> [] then Call_context.valid_ranges node.func ~is_written calls else []
  in
  let apart, overlapping =
    List.partition
      (fun (claim, _) -> Call_context.holds calls claim)
      (Preconditions.separations values ~reads ~writes)
  in
  let valid = List.filter (Call_context.holds calls) (Preconditions.validity values ~reads ~writes) in
  let may_be_uninitialised root =
    let passes (caller, (call : Call_context.call)) =
      Run_log.tracks_initialisation (setting nodes caller)
        (Sym.deref (Call_site.to_caller call.site (Addr { root; path = [ Index (Sym.int 0, None) ] }))).root
    in
    match root with Sym.Target _ -> List.exists passes callers | _ -> false
  in
  let tidy = if is_cycle then Sym.distinct else Oracle.without_redundant node.given in
  {
    layout =
      tidy
        ((if is_cycle then ranges @ valid else valid @ ranges)
         @ Call_context.separations ~writes calls
         @ Sym.distinct (each apart (fun (claim, _) -> Sym.conjuncts claim)));
    values = tidy values;
    hints = Sym.distinct (each callers (fun (caller, call) -> Call_context.hints call.site caller.briefing.hints));
    overlapping = List.map snd overlapping;
    uninitialised =
      List.filter may_be_uninitialised
        (Sym.distinct (List.map (fun (region : Route.region) -> region.loc.root) writes));
  }

(* Inside a cycle, only what the inner calls preserve stays. *)
let rec keep_preserved group =
  let sift node =
    let holds = Call_context.holds (List.map snd (calls_of ~from:group node))
    and { layout; values; _ } = node.briefing in
    node.briefing <- { node.briefing with layout = List.filter holds layout; values = List.filter holds values };
    List.length (node.briefing.layout @ node.briefing.values) < List.length (layout @ values)
  in
  if List.mem true (List.map sift group) then keep_preserved group

let brief_group nodes group =
  let is_cycle = Calls.is_recursive (List.map (fun node -> node.func) group) in
  let outside = List.filter (fun node -> not (List.memq node group && node.is_inferred)) nodes in
  let called, inner =
    List.partition (fun node -> calls_of ~from:outside node <> []) (List.filter (fun node -> node.is_inferred) group)
  in
  let brief_one from node =
    Result.iter
      (fun outcome -> try node.briefing <- brief nodes ~from ~is_cycle node outcome with Sym.Unsupported _ -> ())
      node.result;
    node :: from
  in
  ignore (List.fold_left brief_one outside (called @ inner));
  if is_cycle then begin
    keep_preserved group;
    let tidy node facts = Oracle.without_redundant node.given facts in
    List.iter
      (fun node ->
         node.briefing <-
           {
             node.briefing with
             values = tidy node node.briefing.values;
             layout = Oracle.without_redundant (node.briefing.values @ node.given) node.briefing.layout;
           })
      group
  end

let questions_for_trimming = 5000

(* Tries the function without each fact that its callers offered, and leaves out those that make no difference. *)
let trim nodes ~until node =
  let is_choice = function Sym.Or _ -> true | _ -> false in
  let essence ({ body; contract; _ } : Recursion.outcome) =
    let gaps =
      List.map
        (fun (loop : Run_log.loop) ->
           (loop.assigns = None, loop.variant = None, List.exists is_choice loop.invariants))
        body.log.loops
    in
    (List.map (anonymous 1) (body.needs @ contract.ensures), contract.assigns, body.is_stuck, gaps)
  in
  let try_without (best : Recursion.outcome) fact =
    let full = node.briefing in
    let attempt () =
      node.briefing <- { full with values = List.filter (( != ) fact) full.values };
      summarise nodes node
    in
    (* What does not close an obligation here may still let WP's provers do so. *)
    match if best.body.is_stuck || Oracle.questions_asked () > until then best else attempt () with
    | outcome when essence outcome = essence best -> outcome
    | _ | (exception Sym.Unsupported _) ->
      node.briefing <- full;
      best
  in
  if node.is_inferred && node.needs_values then
    node.result <-
      Result.map (fun outcome -> List.fold_left try_without outcome (List.rev node.briefing.values)) node.result

(* How much of the functions' own contracts and safety is not yet shown. *)
let shortfall nodes =
  let of_node node =
    match node.result with
    | Error _ -> 1
    | Ok { body; _ } when node.is_inferred -> Bool.to_int body.is_stuck
    | Ok { body; contract; _ } ->
      Bool.to_int body.is_stuck
      + List.length (body.needs @ List.filter (fun p -> not (Postconditions.holds body.returns p)) contract.ensures)
  in
  List.fold_left (fun total node -> total + of_node node) 0 nodes

(* Further guesses are long to read, so they stay only if they show more. *)
let try_harder nodes ~settle kind =
  let before = shortfall nodes
  and saved = List.map (fun node -> (node, node.result, node.briefing, node.inputs, node.guesses)) nodes in
  let repeats node = Stmts.loops node.func <> [] || List.memq node.func (Calls.callees node.func) in
  let restore (node, result, briefing, inputs, guesses) =
    node.result <- result;
    node.briefing <- briefing;
    node.inputs <- inputs;
    node.guesses <- guesses
  in
  let helps () =
    List.iter (fun node -> if repeats node then node.guesses <- node.guesses @ [ kind ]) nodes;
    settle ();
    shortfall nodes < before
  in
  if before > 0 && not (try helps () with Oracle.Out_of_time -> false) then List.iter restore saved

(* Loops within loops, through a call: their guesses multiply. *)
let is_large nodes =
  let is_helper kf = List.exists (fun node -> node.func == kf && node.is_inferred) nodes in
  let is_looping_helper kf = Stmts.loops kf <> [] && is_helper kf in
  let count node = List.length (Kernel_function.get_definition node.func).sallstmts in
  List.exists (fun node -> Stmts.loops node.func <> [] && List.exists is_looping_helper (Calls.callees node.func)) nodes
  && List.fold_left (fun total node -> total + count node) 0 nodes > most_statements_of_small

(* A run with no guess is cheap, and tells each helper what its callers give it. *)
let scout nodes groups =
  List.iter (fun node -> node.guesses <- []) nodes;
  List.iter (fun group -> ignore (update nodes group)) groups;
  List.iter (brief_group nodes) (List.rev groups);
  List.iter (fun node -> node.guesses <- (if node.is_inferred then [ Ranges ] else [ Ranges; Relations ])) nodes

let run question =
  let rec visit seen kf =
    if List.memq kf seen || question.skipped kf || not (Funcs.is_user_code kf) then seen
    else List.fold_left visit (kf :: seen) (Calls.callees kf)
  in
  let analysed = List.fold_left visit [] (question.entries @ question.drafted) in
  let is_analysed kf = List.memq kf analysed in
  let functions = List.filter is_analysed (Calls.closure (question.entries @ question.drafted)) in
  let groups =
    List.map (List.map (make_node question)) (List.filter (List.for_all is_analysed) (Calls.groups functions))
  in
  let nodes = List.concat groups in
  let is_large = is_large nodes in
  let rec round number =
    let changed = List.mem true (List.map (update nodes) groups) in
    if changed && number < most_rounds && not (is_large && shortfall nodes = 0) then begin
      List.iter (brief_group nodes) (List.rev groups);
      round (number + 1)
    end
  in
  let finish ~until group =
    ignore (update nodes group);
    if not (Calls.is_recursive (List.map (fun node -> node.func) group)) then List.iter (trim nodes ~until) group
  in
  let settle () = round (most_rounds - 1) in
  (try
     if is_large then scout nodes groups;
     round 1;
     List.iter (try_harder nodes ~settle) (if is_large then [ Growth; Cells ] else [ Relations; Tables ]);
     if not is_large then List.iter (finish ~until:(Oracle.questions_asked () + questions_for_trimming)) groups
   with Oracle.Out_of_time -> ());
  List.map (fun node -> { kf = node.func; is_helper = node.is_inferred; outcome = node.result }) nodes
