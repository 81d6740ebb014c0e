open Cil_types
module Known = Parts.Known
module Vars = Cil_datatype.Varinfo.Map
module States = Cil_datatype.Stmt.Hashtbl

type cause =
  | Read of lval
  | Passed of { callee : kernel_function; formal : varinfo; argument : exp; reads : Parts.t list }
  | Bytes of { callee : kernel_function; argument : exp; count : exp }
  | Reached of kernel_function option
  | Stored of kernel_function

type demand = { stmt : stmt; cause : cause; doubtful : Parts.t list; roots : Parts.root list }

type t = {
  summary : Init_summary.t;
  demands : demand list;
  travels : (stmt * varinfo) list;
  known : stmt -> Known.t;
  parts : stmt -> lval -> Parts.t list;
  exposed : stmt -> Parts.root list;
}

(* A pointer that is anywhere but in a variable of [pointers] has [escaped], and any load may give it back. *)
type state = { written : Known.t; pointers : Parts.t list Vars.t; escaped : Parts.t list }

let is_pointer = Layout.is_pointer
let is_followed v = is_pointer v.vtype && not (v.vglob || v.vaddrof)
let is_aggregate = Layout.is_aggregate
let loaded state = Parts.somewhere_in Loaded :: state.escaped
let roots_of = List.map (fun (part : Parts.t) -> part.root)
let is_loaded (part : Parts.t) = Parts.same_root part.root Loaded

let escape parts state =
  let is_tracked (part : Parts.t) = match part.root with Loaded | Static -> false | _ -> true in
  match List.filter is_tracked parts with
  | [] -> state
  | parts -> { state with escaped = Parts.merge (List.map Parts.around parts @ state.escaped) }

let rec same_layout a b =
  match (Compat.shape a, Compat.shape b) with
  | Comp a, Comp b -> a.ckey = b.ckey
  | Array (a, m), Array (b, n) -> Parts.length m = Parts.length n && same_layout a b
  | Float a, Float b -> a = b
  | (Int _ | Enum _ | Ptr _), (Int _ | Enum _ | Ptr _) -> Parts.kinds a = Parts.kinds b
  | Void, Void -> true
  | _ -> false

let same_cells a b = match (Compat.shape a, Compat.shape b) with Ptr a, Ptr b -> same_layout a b | _ -> false

let rec uncast e =
  match e.enode with
  | CastE (typ, inner) when is_pointer typ && is_pointer (Cil.typeOf inner) -> uncast inner
  | _ -> e

let rec parts state (host, offset) =
  let rec descend offset (part : Parts.t) =
    match offset with
    | NoOffset -> part
    | Field (f, rest) -> descend rest (Parts.within (Member f) part)
    | Index (i, rest) -> (
        match Parts.length (Some i) with
        | Some i -> descend rest (Parts.within (At i) part)
        | None -> { part with exact = false })
  in
  match host with
  | Var v when v.vglob -> [ Parts.somewhere_in Static ]
  | Var v -> [ descend offset (Parts.all_of (Variable v)) ]
  | Mem address -> List.map (descend offset) (pointees state address)

and pointees state e =
  match e.enode with
  | _ when not (is_pointer (Cil.typeOf e)) -> []
  | AddrOf lval -> parts state lval
  | StartOf lval -> List.map (Parts.within (At 0)) (parts state lval)
  | Lval (Var v, NoOffset) when is_followed v -> Option.value (Vars.find_opt v state.pointers) ~default:[]
  | BinOp (((PlusPI | MinusPI) as op), base, n, _) ->
    let distance = Option.map (fun n -> if op = MinusPI then -n else n) (Parts.length (Some n)) in
    List.map (Parts.shift distance) (pointees state base)
  | CastE (typ, inner) when same_cells typ (Cil.typeOf inner) -> pointees state inner
  | CastE (_, inner) when is_pointer (Cil.typeOf inner) ->
    List.map Parts.somewhere_in (roots_of (pointees state inner))
  | Const _ -> [ Parts.somewhere_in Static ]
  | _ when Cil.isZero (Cil.stripCasts e) -> []
  | _ -> loaded state

let target stmt =
  match stmt.skind with
  | Instr (Local_init (v, _, _)) -> Some (Cil.var v)
  | _ -> Option.map fst (List.nth_opt (Calls.stores stmt) 0)

(* A part of the callee's, as the caller names it. *)
let at_call state given (part : Parts.t) =
  let argument v = List.assq_opt v given in
  let follow path base =
    let found = List.fold_left (Fun.flip Parts.within) base path in
    { found with exact = found.exact && part.exact }
  in
  match (part.root, part.path) with
  | Pointee v, path -> (
      match (Option.map uncast (argument v), path) with
      | Some e, At n :: path when same_cells v.vtype (Cil.typeOf e) ->
        List.map (fun base -> follow path (Parts.shift (Some n) base)) (pointees state e)
      | Some e, _ -> List.map Parts.around (pointees state e)
      | None, _ -> [])
  | Variable v, path -> (
      match argument v with
      | Some { enode = Lval lval; _ } when v.vformal -> List.map (follow path) (parts state lval)
      | _ -> [])
  | Loaded, _ -> loaded state
  | (Heap | Static), _ -> [ part ]

(* The cells that a constant count of bytes covers exactly. *)
let spanned state pointer count =
  let pointer = uncast pointer in
  match (pointees state pointer, Init_contract.cell_size pointer, Parts.length (Some count)) with
  | [ part ], Some size, Some bytes when bytes mod size = 0 -> Parts.run (bytes / size) part
  | _ -> None

let is_known state (part : Parts.t) =
  match part.root with
  | Static -> true
  | Variable v when (v.vformal || v.vtemp) && not (is_aggregate v.vtype || (v.vtemp && v.vaddrof)) -> true
  | _ -> Known.covers state.written part

let write parts state =
  match parts with [ part ] -> { state with written = Known.add part state.written } | _ -> state

let assign lval values state =
  let state = write (parts state lval) state in
  match lval with
  | Var v, NoOffset when is_followed v -> { state with pointers = Vars.add v (Parts.merge values) state.pointers }
  | _ -> escape values state

(* A partial copy into a union would also undo its other members. *)
let own_variable lval =
  let is_plain = List.for_all (fun f -> f.fcomp.cstruct) (Walk.fields (Walk.address lval)) in
  match lval with Var v, _ when is_plain && not (v.vglob || v.vformal) -> Some v | _ -> None

(* What one statement does. It tells [demand] of each read and [travel] of each partial copy. *)
let step ~callee ~demand ~travel stmt state =
  let ask ?kinds cause parts =
    let fits (part : Parts.t) = Option.fold ~none:true ~some:(fun kinds -> Parts.may_hold kinds part.root) kinds in
    let parts = if List.exists is_loaded parts then List.filter fits parts else parts in
    let doubtful = List.filter (fun part -> not (is_known state part)) parts in
    demand kinds { stmt; cause; doubtful; roots = roots_of parts }
  in
  let read_all ~except =
    let read e =
      match e.enode with
      | Lval lval when not (List.memq e except) ->
        let kinds = Parts.kinds (Cil.typeOfLval lval) in
        if kinds <> [] then ask ~kinds (Read lval) (parts state lval)
      | _ -> ()
    in
    List.iter read (Stmts.evaluated stmt)
  in
  let receive v lval paths state =
    if Init_summary.is_whole paths then assign lval [] state
    else (
      travel (stmt, v);
      let add part written path = Known.add (List.fold_left (Fun.flip Parts.within) part path) written in
      let replace written part = List.fold_left (add part) (Known.remove part written) paths in
      { state with written = List.fold_left replace state.written (parts state lval) })
  in
  let copy lval e state =
    match (own_variable lval, e.enode) with
    | Some v, Lval source when is_aggregate (Cil.typeOf e) && Option.is_some (own_variable source) ->
      read_all ~except:[ e ];
      let source = List.hd (parts state source) in
      let paths = Known.below state.written source in
      receive v lval (if source.exact || Init_summary.is_whole paths then paths else []) state
    | _ ->
      read_all ~except:[];
      assign lval (pointees state e) state
  in
  let call_known f (call : Compat.call) state =
    let summary : Init_summary.t = callee f and given = Calls.arguments f call.args in
    let bytes = Init_contract.on_bytes f call.args in
    let here = List.concat_map (at_call state given) in
    read_all ~except:(List.filter (fun e -> is_aggregate (Cil.typeOf e)) (List.map snd given));
    let pass (formal, argument) =
      let is_its (part : Parts.t) = match part.root with Pointee v | Variable v -> v == formal | _ -> false in
      let kinds =
        match Compat.shape (Cil.typeOf (uncast argument)) with
        | Ptr typ -> Parts.kinds typ
        | _ -> Parts.kinds formal.vtype
      in
      let is_doubtful part = is_its part && not (List.for_all (is_known state) (here [ part ])) in
      match (List.filter is_doubtful summary.reads, bytes) with
      | [], _ -> ()
      | reads, Some (_, count) ->
        let parts = Option.value (spanned state argument count) ~default:(here reads) in
        ask ~kinds (Bytes { callee = f; argument; count }) parts
      | reads, None -> ask ~kinds (Passed { callee = f; formal; argument; reads }) (here reads)
    in
    List.iter pass given;
    let extra = List.filteri (fun i _ -> i >= List.length given) call.args in
    let state = escape (List.concat_map (pointees state) extra) state in
    let kinds = if extra = [] then summary.reads_loaded else Parts.kinds Compat.void_type in
    if kinds <> [] then ask ~kinds (Reached (Some f)) (loaded state);
    let kept = escape (here summary.keeps) state in
    let after = List.fold_left (fun after part -> write (here [ part ]) after) kept summary.writes in
    let filled = match bytes with Some (Some filled, count) -> spanned state filled count | _ -> None in
    let after = List.fold_left (fun after part -> write [ part ] after) after (Option.value filled ~default:[]) in
    match (call.result, Option.bind call.result own_variable) with
    | None, _ -> after
    | Some lval, Some v when is_aggregate (Cil.typeOfLval lval) -> receive v lval summary.result after
    | Some lval, _ ->
      if not (Init_summary.is_whole summary.result) then
        demand None { stmt; cause = Stored f; doubtful = []; roots = [] };
      (* The kernel folds the conversion of the result into the call. *)
      let found = List.concat_map (at_call kept given) summary.points_to in
      let keeps_type = same_cells (Kernel_function.get_return_type f) (Cil.typeOfLval lval) in
      assign lval (if keeps_type then found else List.map Parts.somewhere_in (roots_of found)) after
  in
  let call_unknown args state =
    read_all ~except:[];
    let state = escape (List.concat_map (pointees state) args) state in
    ask ~kinds:(Parts.kinds Compat.void_type) (Reached None) (loaded state);
    state
  in
  let as_number e =
    match e.enode with
    | CastE (typ, inner) when not (is_pointer typ) -> (
        match Compat.shape typ with Int IBool | Void -> [] | _ -> pointees state inner)
    | _ -> []
  in
  let state = escape (List.concat_map as_number (Stmts.evaluated stmt)) state in
  match (stmt.skind, Calls.of_stmt stmt) with
  | _, Some ({ callee = Direct f; _ } as call) -> call_known (Globals.Functions.get f) call state
  | _, Some { callee = Indirect _; args; result } ->
    let state = call_unknown args state in
    Option.fold ~none:state ~some:(fun lval -> assign lval (loaded state) state) result
  | Instr (Set (lval, e, _)), _ -> copy lval e state
  | Instr (Local_init (v, AssignInit (SingleInit e), _)), _ -> copy (Cil.var v) e state
  | Instr (Local_init (v, AssignInit init, _)), _ ->
    read_all ~except:[];
    assign (Cil.var v) (List.concat_map (pointees state) (Walk.initial_values init)) state
  | Instr (Asm _), _ ->
    let state = call_unknown (Stmts.evaluated stmt) state in
    { state with pointers = Vars.map (fun old -> Parts.merge (old @ loaded state)) state.pointers }
  | Return (Some ({ enode = Lval source; _ } as e), _), _
    when is_aggregate (Cil.typeOf e) && Option.is_some (own_variable source) ->
    read_all ~except:[ e ];
    state
  | _ ->
    read_all ~except:[];
    state

let join a b =
  {
    written = Known.inter a.written b.written;
    pointers = Vars.union (fun _ a b -> Some (Parts.merge (a @ b))) a.pointers b.pointers;
    escaped = Parts.merge (a.escaped @ b.escaped);
  }

let same a b =
  let same_parts a b = List.length a = List.length b && List.for_all2 Parts.equal a b in
  Known.equal a.written b.written && Vars.equal same_parts a.pointers b.pointers && same_parts a.escaped b.escaped

let leave blocks state =
  let ended state v =
    let lives (part : Parts.t) = not (Parts.same_root part.root (Variable v)) in
    {
      state with
      written = Known.remove (Parts.all_of (Variable v)) state.written;
      escaped = List.filter lives state.escaped;
    }
  in
  List.fold_left ended state (List.concat_map (fun block -> block.blocals) blocks)

let on_entry kf =
  let enter state (v, _) = assign (Cil.var v) [ Parts.within (At 0) (Parts.all_of (Pointee v)) ] state in
  List.fold_left enter { written = Known.empty; pointers = Vars.empty; escaped = [] } (Init_summary.pointers kf)

let fixpoint ~callee kf =
  let states = States.create 64 and pending = Queue.create () and around = Walk.enclosing_blocks kf in
  let closed stmt next = List.filter (fun block -> not (List.memq block (around next))) (around stmt) in
  let reach stmt state =
    let old = States.find_opt states stmt in
    let state = Option.fold ~none:state ~some:(join state) old in
    if not (Option.fold ~none:false ~some:(same state) old) then (
      States.replace states stmt state;
      Queue.add stmt pending)
  in
  reach (Kernel_function.find_first_stmt kf) (on_entry kf);
  while not (Queue.is_empty pending) do
    let stmt = Queue.pop pending in
    let after = step ~callee ~demand:(fun _ _ -> ()) ~travel:ignore stmt (States.find states stmt) in
    List.iter (fun next -> reach next (leave (closed stmt next) after)) stmt.succs
  done;
  states

let summarise kf states demands : Init_summary.t =
  let is_given (part : Parts.t) = match part.root with Pointee _ -> true | Variable v -> v.vformal | _ -> false in
  let once parts =
    List.fold_left (fun kept p -> if List.exists (Parts.equal p) kept then kept else p :: kept) [] parts
  in
  let reads = List.rev (once (List.concat_map (fun (_, d) -> List.filter is_given d.doubtful) demands)) in
  let kinds (kinds, d) = if List.exists is_loaded d.doubtful then Option.value kinds ~default:[] else [] in
  let reads_loaded = List.sort_uniq compare (List.concat_map kinds demands) in
  let outliving = List.filter (fun (part : Parts.t) -> match part.root with Variable _ -> false | _ -> true) in
  let return = Kernel_function.find_return kf in
  match States.find_opt states return with
  | None -> { reads; reads_loaded; writes = []; keeps = []; points_to = []; result = [ [] ] }
  | Some state ->
    let written (v, _) =
      let all = Parts.all_of (Pointee v) in
      List.rev_map (fun path -> { all with path }) (Known.below state.written all)
    in
    let points_to, result =
      match return.skind with
      | Return (Some { enode = Lval ((Var v, NoOffset) as lval); _ }, _)
        when is_aggregate v.vtype && Option.is_some (own_variable lval) ->
        let all = Parts.all_of (Variable v) in
        ([], if Known.covers state.written all then [ [] ] else Known.below state.written all)
      | Return (Some ({ enode = Lval source; _ } as e), _)
        when is_aggregate (Cil.typeOf e) && Option.is_some (own_variable source) ->
        ([], [])
      | Return (Some e, _) -> (outliving (pointees state e), [ [] ])
      | _ -> ([], [ [] ])
    in
    let writes = List.concat_map written (Init_summary.pointers kf) in
    { reads; reads_loaded; writes; keeps = outliving state.escaped; points_to; result }

let analyse ~callee kf =
  let states = fixpoint ~callee kf and demands = ref [] and travels = ref [] in
  let demand kinds d = demands := (kinds, d) :: !demands and travel t = travels := t :: !travels in
  let replay stmt =
    Option.iter (fun state -> ignore (step ~callee ~demand ~travel stmt state)) (States.find_opt states stmt)
  in
  List.iter replay (Funcs.statements kf);
  let at stmt ~unreached f = Option.fold ~none:unreached ~some:f (States.find_opt states stmt) in
  let exposed stmt state =
    roots_of (Parts.merge (List.concat_map (pointees state) (Calls.args stmt) @ loaded state))
  in
  {
    summary = summarise kf states (List.rev !demands);
    demands = List.rev_map snd !demands;
    travels = !travels;
    known = (fun stmt -> at stmt ~unreached:Known.empty (fun state -> state.written));
    parts = (fun stmt lval -> at stmt ~unreached:[] (fun state -> parts state lval));
    exposed = (fun stmt -> at stmt ~unreached:[] (exposed stmt));
  }
