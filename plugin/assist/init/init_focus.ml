open Cil_types

let open_demands kf = List.filter (Init_guards.is_open ~strict:Parts.is_own) (Init_calls.flow kf).demands

let speaks_of_it kf =
  let mentions piece =
    List.exists (fun p -> match p.pred_content with Pinitialized _ -> true | _ -> false) (Walk.predicates piece)
  in
  let requires f = List.concat_map (fun b -> b.b_requires) (Compat.written_spec f).spec_behavior in
  mentions (Uses.whole kf)
  || mentions
    (Walk.all
       (List.map (fun p -> Walk.predicate p.ip_content.tp_statement) (List.concat_map requires (Calls.callees kf))))

let watched_for_reads kf =
  let flow = Init_calls.flow kf in
  let is_result (d : Init_flow.demand) = match d.cause with Stored _ -> true | _ -> false in
  match open_demands kf with
  | [] -> None
  | demands when List.for_all is_result demands -> Some (fun _ -> false)
  | demands ->
    let roots =
      List.concat_map (fun (d : Init_flow.demand) -> List.map (fun (p : Parts.t) -> p.root) d.doubtful) demands
    in
    let is_doubted root = Parts.is_own root && List.exists (Parts.same_root root) roots in
    let is_copied = List.exists (fun (_, v) -> is_doubted (Variable v)) flow.travels in
    Some (function Parts.Variable v when is_copied && Layout.is_aggregate v.vtype -> true | root -> is_doubted root)

let watched kf = if speaks_of_it kf then Some (function Parts.Static -> false | _ -> true) else watched_for_reads kf

let watched_for_callers kf =
  let own = Option.value (watched kf) ~default:(fun _ -> false) in
  function
  | Parts.Static -> false
  | Variable v as root -> v.vaddrof || Layout.is_aggregate v.vtype || own root
  | Pointee _ | Heap | Loaded -> true

let written_roots (flow : Init_flow.t) stmt =
  let parts = Option.fold ~none:[] ~some:(flow.parts stmt) (Init_flow.target stmt) in
  List.map (fun (part : Parts.t) -> part.root) parts

let direct_callees stmt =
  match Calls.of_stmt stmt with Some { callee = Direct _; _ } -> Calls.targets stmt | _ -> []

let may_initialise ~watched (flow : Init_flow.t) stmt =
  let through callee =
    let { Init_summary.points_to; keeps; _ } = Init_calls.summary callee in
    let allocates = List.exists (fun (part : Parts.t) -> Parts.is_own part.root) (points_to @ keeps) in
    List.exists watched (flow.exposed stmt)
    || (allocates && watched Heap)
    || (List.mem_assq stmt flow.travels && List.exists watched (written_roots flow stmt))
  in
  List.exists through (direct_callees stmt)

let initialising_calls ~watched kf = List.filter (may_initialise ~watched (Init_calls.flow kf)) (Funcs.statements kf)

let calls_to_study kf =
  match if Funcs.is_user_code kf then watched kf else None with
  | None -> []
  | Some watched -> initialising_calls ~watched kf @ List.map (fun (d : Init_flow.demand) -> d.stmt) (open_demands kf)

let touched_by_call (flow : Init_flow.t) stmt =
  let may_write callee = match Frame.written callee with Some [] -> false | _ -> true in
  let partly =
    match Init_flow.target stmt with Some (Var _, NoOffset) | None -> [] | Some _ -> written_roots flow stmt
  in
  partly @ if List.exists may_write (direct_callees stmt) then flow.exposed stmt else []

let touched_by_loop (flow : Init_flow.t) loop =
  let touched stmt =
    written_roots flow stmt @ if Option.is_some (Calls.of_stmt stmt) then flow.exposed stmt else []
  in
  (* A frame may name more than the loop writes. *)
  let frame a = match a.annot_content with AAssigns (_, frame) -> Some (Walk.assigns frame) | _ -> None in
  let framed = Walk.terms (Walk.all (List.filter_map frame (Annotations.code_annot loop))) in
  let named t : Parts.root option =
    match t.term_node with
    | TLval (TVar { lv_origin = Some v; _ }, _) when not v.vglob -> Some (Variable v)
    | _ -> None
  in
  let matters : Parts.root -> bool = function
    | Variable v -> Layout.is_aggregate v.vtype || (v.vaddrof && Kernel_function.var_is_in_scope loop v)
    | Static -> false
    | Pointee _ | Heap | Loaded -> true
  in
  List.filter matters (List.concat_map touched (Walk.statements (Walk.stmt loop)) @ List.filter_map named framed)

let on kf watched : Init_facts.focus =
  let flow = Init_calls.flow kf in
  let once roots = List.map (fun (part : Parts.t) -> part.root) (Parts.merge (List.map Parts.somewhere_in roots)) in
  let touched stmt =
    match stmt.skind with
    | Loop _ -> touched_by_loop flow stmt
    | _ -> if Option.is_some (Calls.of_stmt stmt) then touched_by_call flow stmt else []
  in
  {
    carried = (fun stmt -> List.filter watched (once (touched stmt)));
    follows_target = (fun stmt -> List.exists watched (written_roots flow stmt));
    callees = Basics.unique_by Kernel_function.get_id (List.concat_map Calls.targets (initialising_calls ~watched kf));
  }

let choose ~for_callers kf = Option.map (on kf) (if for_callers then Some (watched_for_callers kf) else watched kf)

let helpers kf =
  let called = List.concat_map Calls.targets (calls_to_study kf) in
  List.filter (fun f -> f != kf && Funcs.is_user_code f) (Calls.closure called)
