open Sym
open Route

type 'exit body = Run_log.setting -> route -> route list * ('exit * route) list

type loop = {
  setting : Run_log.setting;
  stmt : Cil_types.stmt;
  version : version;
  entry : route;
  loose : region list;  (** the pointers that do not stay in one array: nothing is known of them at the head *)
}

let is_fixed loop e = not (has_version (fun v -> v >= loop.version) e)
let is_scalar loop region = is_one_cell region && is_fixed loop (Addr region.loc)
let head_value loop region = Read (loop.version, region.loc, region.sort)

let is_in_scope loop loc =
  match loc.root with
  | Var ({ scope = Local; _ } as v) -> Kernel_function.var_is_in_scope loop.stmt (C_types.declaration v)
  | Returned -> false
  | _ -> true

(* A pointer that the loop moves is the start of its array, and an offset. *)
let as_offset loop region =
  let target = deref (read loop.entry region.loc Pointer) in
  let start = match List.rev (indices target) with last :: _ -> shift target (neg last) | [] -> target in
  let offset = Distance (head_value loop region, address start) in
  (offset, address (shift start offset))

let moving_pointers loop written =
  List.filter (fun region -> region.sort = Pointer && is_scalar loop region && not (List.mem region loop.loose)) written

let cursors loop written =
  let cursor region =
    match region.sort with
    | Integer _ -> Some (head_value loop region)
    | Pointer when not (List.mem region loop.loose) -> Some (fst (as_offset loop region))
    | Pointer | Flag -> None
  in
  List.filter_map cursor (List.filter (is_scalar loop) written)

let enter loop ~written ~regions invariants =
  let move route region = write route region.loc Pointer (snd (as_offset loop region)) in
  let forgotten = List.fold_left move (Havoc.forget loop.version written loop.entry) (moving_pointers loop written) in
  assume forgotten (Option.fold regions ~none:[] ~some:(Havoc.frame loop.version ~before:loop.entry) @ invariants)

(* The writes that reach the next turn. *)
let lasting_writes loop (log : Run_log.t) ~head backs =
  let lasts (access : Run_log.access) =
    let _, _, cell = any_cell access.region in
    List.exists (fun back -> read back cell access.region.sort <> read head cell access.region.sort) backs
  in
  List.rev
    (List.filter
       (fun (access : Run_log.access) -> access.is_write && is_in_scope loop access.region.loc && lasts access)
       log.accesses)

let widened loop invariants (writes : Run_log.access list) =
  let with_facts (access : Run_log.access) = (access.reached.facts @ invariants, access.region) in
  match Bounds.cover ~allowed:(is_fixed loop) loop.entry.facts (List.map with_facts writes) with
  | regions, `Whole -> Some regions
  | _, `Partial -> None

let rec inductive loop backs candidates =
  let survivors kept (back : route) = Oracle.provable (back.facts @ kept) ~goal:(evaluate loop.version back) kept in
  let kept = List.fold_left survivors candidates backs in
  if List.compare_lengths kept candidates = 0 then kept else inductive loop backs kept

(* Numbers first: quantified guesses are slow to refute, and rarely support those on numbers. *)
let strengthen loop (turn : Turn.t) ~is_sayable known =
  let is_new p = is_sayable p && not (List.mem p known) in
  let guess : Run_log.guesses -> _ = function
    | Ranges -> Loop_templates.on_ranges turn
    | Growth -> Loop_templates.on_growth turn
    | Cells -> Loop_templates.on_cells turn
    | Relations -> Loop_relations.invariants turn
    | Tables -> Loop_templates.tables turn
  in
  let guesses = List.filter is_new (distinct (List.concat_map guess loop.setting.guesses)) in
  let candidates = Oracle.provable loop.entry.facts ~goal:(evaluate loop.version loop.entry) guesses in
  let plain = inductive loop turn.backs (List.filter (fun p -> not (has_quantifier p)) candidates) in
  let supported = List.map (fun back -> assume back plain) turn.backs in
  let rest = inductive loop supported (List.filter (fun p -> not (List.mem p plain)) candidates) in
  let old = Oracle.provable turn.head.facts ~goal:Fun.id (plain @ rest) in
  List.filter (fun p -> not (List.memq p old)) (plain @ rest)

(* The value in the words of an annotation on the loop. *)
let wording loop ~head =
  let definition = Kernel_function.get_definition loop.setting.kf in
  let held moment route (v : Cil_types.varinfo) =
    let loc = C_types.variable v in
    match C_types.sort v.vtype with
    | Some sort when is_in_scope loop loc && not v.vtemp -> Some (Read (moment, loc, sort), read route loc sort)
    | _ | (exception Unsupported _) -> None
  in
  let variables = definition.sformals @ definition.slocals in
  let holders = List.filter_map (held now head) variables @ List.filter_map (held loop_entry loop.entry) variables in
  let through e (holder, value) =
    match linear value with
    | [ (atom, _) ], _ when atom = e -> if value = e then Some holder else solve_for atom (sub value holder)
    | _ -> None
  in
  let rec go e = rewrite step e
  and step e =
    match e with
    | Read (version, _, _) when version = pre -> None
    | Read (version, loc, sort) -> (
        let at moment = Some (Read (moment, place loc, sort)) in
        let is_nameable =
          is_in_scope loop loc && match loc.root with Var v -> not (C_types.declaration v).vtemp | _ -> true
        in
        let holds route =
          match read route loc sort with
          | Ite _ as choice -> is_nameable && mentions e choice
          | value -> is_nameable && value = e
        in
        let at_entry = (Read (loop_entry, loc, sort), read loop.entry loc sort) in
        if version = loop.version && is_nameable then at now
        else if holds head then at now
        else
          match List.find_map (through e) holders with
          | Some _ as held -> held
          | None when holds loop.entry -> at loop_entry
          | None when is_nameable && is_initial (Addr loc) && through e at_entry <> None -> through e at_entry
          | None -> raise Exit)
    | Ite _ | Op _ | Wrap _ -> List.find_map (through e) holders
    | _ -> None
  and place loc = match go (Read (pre, loc, Flag)) with Read (_, loc, _) -> loc | _ -> raise Exit in
  let attempt f x = try Some (f x) with Exit -> None in
  (attempt go, attempt (fun region -> { region with loc = place region.loc }))

let find_variant loop (turn : Turn.t) ~is_sayable =
  let decreases e (back : route) =
    Oracle.proves back.facts (conj [ le (int 0) e; lt (evaluate loop.version back e) e ])
  in
  if turn.backs = [] then Some (int 0)
  else List.find_opt (fun e -> is_sayable e && List.for_all (decreases e) turn.backs) (Loop_templates.variants turn)

(* On the way out a counter is often known exactly: it has reached its limit, if it moved at all. *)
let pin loop cursors route =
  let pin_one route x =
    let first = evaluate loop.version loop.entry x in
    let limits =
      List.filter_map (function Le e | Eq e -> solve_for x e | _ -> None) (List.concat_map conjuncts route.facts)
    in
    let limits = List.filter (is_fixed loop) (distinct limits) in
    let guesses =
      limits
      @ List.concat_map (fun limit -> [ ite (le first limit) limit first; ite (le limit first) limit first ]) limits
    in
    match List.find_opt (fun value -> Oracle.proves route.facts (eq x value)) guesses with
    | Some by -> Havoc.substitute x ~by route
    | None -> route
  in
  List.fold_left pin_one route cursors

let leave loop ~cursors ~regions exits =
  let finish route =
    let route = if List.length exits = 1 then { route with guards = loop.entry.guards } else route in
    let route = pin loop cursors route in
    Option.fold regions ~none:route ~some:(fun regions -> Havoc.settle loop.version ~before:loop.entry regions route)
  in
  List.map (fun (destination, route) -> (destination, finish route)) exits

let assigned_variables loop =
  let assigned (stmt : Cil_types.stmt) =
    match stmt.skind with
    | Instr (Set ((Var v, NoOffset), _, _)) when not (Funcs.is_result v) -> (
        match C_types.sort v.vtype with
        | Some (Integer _ as sort) -> Some { loc = C_types.variable v; sort }
        | _ -> None)
    | _ -> None
  in
  List.filter
    (fun region -> is_in_scope loop region.loc)
    (distinct (List.filter_map assigned (Walk.statements (Walk.stmt loop.stmt))))

(* That cells are still as they were is of no use if the loop overwrites them all unseen. *)
let is_about_overwritten loop (log : Run_log.t) invariants = function
  | Forall (_, Implies (_, Eq e)) as p -> (
      match List.map fst (fst (linear e)) with
      | [ Read (old, a, sort); Read (version, b, _) ] when a = b && old < loop.version && version = loop.version ->
        let is_same_family region = family region = family { loc = a; sort } in
        let reads version =
          has (function Read (v, loc, sort) -> v = version && is_same_family { loc; sort } | _ -> false)
        in
        let others = List.filter (( != ) p) invariants in
        List.exists (reads version) others
        && (not (List.exists (reads old) others))
        && not
          (List.exists
             (fun (access : Run_log.access) -> (not access.is_write) && is_same_family access.region)
             log.accesses)
      | _ -> false)
  | _ -> false

(* A fixed cell of an array that is also written elsewhere counts as part of that array. *)
let cells_and_arrays loop regions =
  let cells, arrays = List.partition (is_scalar loop) (distinct regions) in
  List.filter (fun cell -> not (List.exists (fun array -> family array = family cell) arrays)) cells @ arrays

(* A moving pointer stays in its array. Where an invariant gives its offset, the two are said as one. *)
let anchor loop invariants region =
  let offset, position = as_offset loop region in
  let gives = function
    | Eq e as p -> (
        match solve_for offset e with
        | Some by when not (has (function Distance _ -> true | _ -> false) by) -> Some (p, by)
        | _ -> None)
    | _ -> None
  in
  match List.find_map gives invariants with
  | Some (p, by) -> same (head_value loop region) (replace offset ~by position) :: List.filter (( != ) p) invariants
  | None -> same (head_value loop region) position :: invariants

let goals loop (log : Run_log.t) ~head =
  let asserted = List.concat_map Written_spec.assertions (Kernel_function.get_definition loop.setting.kf).sallstmts in
  let unshown ({ goal; known } : Run_log.obligation) = if Oracle.proves known.facts goal then None else Some goal in
  if not (List.mem Run_log.Relations loop.setting.guesses) then []
  else List.map (evaluate now head) asserted @ distinct (List.filter_map unshown log.obligations)

let is_followed loop (log : Run_log.t) pointer =
  List.exists (fun (access : Run_log.access) -> access.region.loc.root = Target (head_value loop pointer)) log.accesses

let strengthenings = 3

let run (setting : Run_log.setting) stmt body entry =
  let rec iterate loop ~written ~regions ~rounds found =
    let bare = enter loop ~written ~regions [] in
    let stated = List.map (fun p -> evaluate loop_entry entry (evaluate now bare p)) (Written_spec.invariants stmt) in
    let head = assume bare (stated @ found) and log = Run_log.create () in
    let backs, exits = body { setting with log } head in
    let writes = lasting_writes loop log ~head backs in
    let touched = distinct (List.map (fun (access : Run_log.access) -> access.region) writes) in
    let is_known region =
      List.exists
        (fun other -> other = region || (family other = family region && not (is_scalar loop other)))
        written
    in
    let say, say_region = wording loop ~head in
    let is_sayable e = say e <> None and cursors = cursors loop written in
    let turn () : Turn.t =
      let in_this_turn (access : Run_log.access) =
        let allowed e = not (has_version (fun v -> v > loop.version) e) in
        if is_scalar loop access.region then None else Bounds.widen ~allowed access.reached.facts access.region
      in
      let stores = distinct (List.filter_map in_this_turn writes) in
      {
        version = loop.version;
        entry;
        head;
        backs;
        cursors;
        stores;
        regions = Option.value regions ~default:[];
        hints = setting.hints;
        goals = goals loop log ~head;
      }
    in
    let strays region =
      let is_anchored = same (head_value loop region) (snd (as_offset loop region)) in
      List.exists (fun back -> evaluate loop.version back is_anchored <> Bool true) backs
    in
    let straying = List.filter strays (moving_pointers loop written) in
    if List.exists (is_followed loop log) loop.loose then
      raise (Unsupported "a loop goes through a pointer that an earlier turn moved to another object");
    if List.exists (fun region -> not (is_fixed loop (address { region.loc with path = [] }))) touched then
      raise (Unsupported "a loop writes through a pointer that it loads from memory");
    if not (List.for_all is_known touched) then
      iterate loop ~written:(cells_and_arrays loop (written @ touched)) ~regions:None ~rounds []
    else if straying <> [] then iterate { loop with loose = straying @ loop.loose } ~written ~regions:None ~rounds []
    else
      let more = if rounds = 0 || backs = [] then [] else strengthen loop (turn ()) ~is_sayable (stated @ found) in
      let wider = widened loop more writes in
      if rounds > 0 && (more <> [] || (regions = None && wider <> None)) then
        iterate loop ~written ~regions:wider ~rounds:(rounds - 1)
          (Oracle.without_redundant (stated @ entry.facts) (found @ more))
      else
        let regions = if regions = None then wider else regions in
        let assigns = Option.map (List.map say_region) regions in
        let assigns =
          Option.bind assigns (fun all -> if List.mem None all then None else Some (List.filter_map Fun.id all))
        in
        let variant = Option.bind (find_variant loop (turn ()) ~is_sayable) say in
        let stated_too =
          List.filter (fun p -> List.length exits > 1 || not (is_about_overwritten loop log found p)) found
        in
        let stated = List.fold_left (anchor loop) stated_too (moving_pointers loop written) in
        log.loops <- { stmt; invariants = List.filter_map say stated; assigns; variant } :: log.loops;
        Run_log.append log ~onto:setting.log;
        leave loop ~cursors ~regions exits
  in
  let loop = { setting; stmt; version = fresh (); entry; loose = [] } in
  let rounds = if setting.guesses = [] then 0 else strengthenings in
  iterate loop ~written:(assigned_variables loop) ~regions:None ~rounds []
