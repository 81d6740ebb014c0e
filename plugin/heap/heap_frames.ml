open Cil_types
open Logic_const

let pre = pre_label
let entry = loop_entry_label
let listed = List.map (fun t -> t.it_content)

let show keyword sets =
  keyword ^ " " ^ if List.length sets = 0 then "\\nothing" else String.concat ", " (List.map Show.term sets)

(* A claim with the text that the user sees. *)
type claim = { text : string; loc : location; formula : predicate; form : Clause.form option }

let claim ?form keyword sets formula =
  { text = show keyword sets; loc = Place.first_known (List.map (fun t -> t.term_loc) sets); formula; form }

let is_among since sets = Pointer_sets.has_base ~place:(fun p -> pat (p, since)) sets

(* Of the blocks that there were at the label, only these have died. *)
let only_frees since sets =
  Blocks.for_all @@ fun b ->
  pimplies
    (pands [ Blocks.is_block b; Blocks.dies_since since b ], por (Blocks.is_born_since since b, is_among since sets b))

(* Of the blocks born since the label, only these are left. *)
let only_allocates since ~place sets =
  Blocks.for_all @@ fun b ->
  pimplies (pand (Blocks.is_born_since since b, Blocks.is_alive here_label b), Pointer_sets.has_base ~place sets b)

let of_clause (effects : Heap_effects.t) ~prefix since ~place = function
  | FreeAllocAny -> []
  | FreeAlloc (freed, made) ->
    let freed = listed freed and made = listed made in
    (if effects.frees then [ claim ~form:Frees (prefix ^ "frees") freed (only_frees since freed) ] else [])
    @ if effects.allocates then [ claim (prefix ^ "allocates") made (only_allocates since ~place made) ] else []

(* [\freeable(p)] forgets where the block came from, which the frame needs. *)
let rec origins ~unfolded owned p =
  let inside = origins ~unfolded owned in
  match p.pred_content with
  | Pfreeable (_, pointer) -> por (Blocks.is_new pointer, is_among pre owned (Blocks.base pointer))
  | Pat (a, BuiltinLabel Here) -> inside a
  | Pand (a, b) -> pand (inside a, inside b)
  | Por (a, b) -> (
      match (inside a, inside b) with
      | { pred_content = Ptrue; _ }, { pred_content = Ptrue; _ } -> ptrue
      | of_a, of_b -> por (pand (a, of_a), pand (b, of_b)))
  | Pimplies (premise, a) -> pimplies (premise, inside a)
  | Pforall (bound, a) -> (
      match inside a with { pred_content = Ptrue; _ } -> ptrue | body -> pforall (bound, body))
  | Papp (info, labels, args) when not (List.memq info unfolded) ->
    Option.fold ~none:ptrue ~some:(origins ~unfolded:(info :: unfolded) owned) (Heap_effects.unfold info labels args)
  | _ -> ptrue

let origin_claims (effects : Heap_effects.t) { tp_kind; tp_statement = p } =
  match Option.map (fun owned -> origins ~unfolded:[] owned p) effects.owns with
  | Some formula when tp_kind = Assert && not (Logic_utils.is_trivially_true formula) ->
    let text = "a block that is new or was required freeable, in " ^ Show.predicate p in
    [ { text; loc = p.pred_loc; formula; form = Some Freeable } ]
  | _ -> []

(* The library's own account of the heap moves with the clocks. *)
let clocks (effects : Heap_effects.t) =
  let status v _ found = if v.vname = "__fc_heap_status" then [ tvar (Cil.cvar_to_lvar v) ] else found in
  (if effects.allocates then [ Blocks.births () ] else [])
  @ (if effects.frees then [ Blocks.deaths () ] else [])
  @ if Heap_effects.changes_heap effects then Globals.Vars.fold status [] else []

(* True by construction. With no [assigns], WP would forget the clocks that do not move. *)
let time_passes (effects : Heap_effects.t) since =
  let compare moves clock =
    let now = Logic_utils.numeric_coerce Linteger (clock ()) in
    prel ((if moves || not effects.is_complete then Rle else Req), Blocks.at since now, now)
  in
  pand (compare effects.allocates Blocks.births, compare effects.frees Blocks.deaths)

(* The frame keeps the user's text. *)
let extension property locations =
  let described = Clause.describe property and added = List.map new_identified_term locations in
  List.iter (fun t -> Clause.redescribe (Location t) (fun _ -> described)) added;
  Writes (List.map (fun t -> (t, FromAny)) added)

let describe { text; loc; form; _ } (clause : Clause.t) = { clause with text; loc; form; label = None }

let add_ensures kf ?(kind = Assert) ~behavior claim =
  let predicate = new_predicate ~kind claim.formula in
  Clause.redescribe (Predicate predicate) (describe claim);
  Annotations.add_ensures Clause.emitter kf ~behavior [ (Normal, predicate) ]

let given_formals p =
  let given t =
    match t.term_node with
    | TLval (TVar { lv_origin = Some v; _ }, _) when v.vformal -> Some (Blocks.at pre t)
    | _ -> None
  in
  Formula.rewrite given p

(* With no clause, a function frees at most what it requires to be freeable. *)
let default_frame (effects : Heap_effects.t) =
  match effects.owns with
  | Some owned when effects.frees -> [ claim ~form:Frees "frees" owned (only_frees pre owned) ]
  | _ -> []

let add_to_contract kf ~cells ~counts_leaks =
  let effects = Heap_effects.of_function kf and behaviors = (Compat.written_spec kf).spec_behavior in
  let of_behavior b =
    let is_proved = Funcs.is_user_code kf and posts = List.filter (fun (kind, _) -> kind = Normal) b.b_post_cond in
    let origins =
      if is_proved then List.concat_map (fun (_, p) -> origin_claims effects p.ip_content) posts else []
    in
    List.iter (add_ensures kf ~behavior:b.b_name)
      (of_clause
         { effects with allocates = effects.allocates && counts_leaks }
         ~prefix:"" pre ~place:given_formals b.b_allocation
       @ origins);
    let extend property =
      Annotations.add_assigns ~keep_empty:true Clause.emitter kf ~behavior:b.b_name
        (extension property (clocks effects @ cells))
    in
    Option.iter extend (Property.ip_assigns_of_behavior kf Kglobal ~active:[] b)
  in
  if Heap_effects.changes_heap effects then List.iter of_behavior behaviors;
  if not (Heap_effects.has_allocation_clause kf) then
    List.iter (add_ensures kf ~behavior:Cil.default_behavior_name) (default_frame effects)

(* Which blocks a callee leaves behind matters only to a caller that must say so too. *)
let counts_leaks kf =
  let is_allocation (_, a) = match a.annot_content with AAllocation _ -> true | _ -> false in
  Heap_effects.has_allocation_clause kf || List.exists is_allocation (Funcs.code_annotations kf)

let add_callee ~caller kf =
  let effects = Heap_effects.of_function kf in
  add_to_contract kf ~cells:[] ~counts_leaks:(counts_leaks caller);
  if Heap_effects.changes_heap effects || not (Funcs.has_assigns kf) then
    add_ensures kf ~kind:Admit ~behavior:Cil.default_behavior_name (claim "allocates" [] (time_passes effects pre))

(* What the function promises of the older blocks must hold at each turn of a loop that frees. *)
let frames_so_far kf =
  let of_behavior b =
    match b.b_allocation with
    | FreeAlloc (freed, _) ->
      let assumed = pat (pands (List.map (fun p -> p.ip_content.tp_statement) b.b_assumes), pre) in
      Some (claim ~form:Frees "frees" (listed freed) (pimplies (assumed, only_frees pre (listed freed))))
    | FreeAllocAny -> None
  in
  if Heap_effects.has_allocation_clause kf then List.filter_map of_behavior (Compat.written_spec kf).spec_behavior
  else default_frame (Heap_effects.of_function kf)

let add_to_loop kf loop =
  let effects = Heap_effects.of_statements (Stmts.in_turn loop) in
  let add ?describe content = ignore (Clause.add ?describe kf loop content) in
  let invariant ?(kind = Assert) behaviors claim =
    add ~describe:(describe claim) (AInvariant (behaviors, true, { tp_kind = kind; tp_statement = claim.formula }))
  in
  let extend annotation =
    match (annotation.annot_content, Property.ip_of_code_annot kf loop annotation) with
    | AAssigns (behaviors, Writes _), property :: _ when Heap_effects.changes_heap effects ->
      let cells = if effects.allocates then [ Blocks.born_since entry ] else [] in
      add (AAssigns (behaviors, extension property (clocks effects @ cells)))
    | AAllocation (behaviors, clause), _ ->
      List.iter (invariant behaviors) (of_clause effects ~prefix:"loop " entry ~place:Fun.id clause)
    | AInvariant (behaviors, true, p), _ ->
      List.iter (invariant behaviors) (origin_claims (Heap_effects.of_function kf) p)
    | _ -> ()
  in
  List.iter extend (Annotations.code_annot loop);
  invariant ~kind:Admit [] (claim "loop allocates" [] (time_passes effects entry));
  if effects.frees then List.iter (invariant []) (frames_so_far kf)

let add_own kf =
  let allocates = Heap_effects.may_allocate kf in
  List.iter (add_to_loop kf) (List.filter Stmts.is_loop (Funcs.statements kf));
  add_to_contract kf ~counts_leaks:true ~cells:(if allocates then [ Blocks.born_since pre ] else []);
  if List.memq kf (Calls.callees kf) then
    add_ensures kf ~kind:Admit ~behavior:Cil.default_behavior_name
      (claim "allocates" [] (time_passes (Heap_effects.of_function kf) pre))

let assume_bounded kf =
  if Heap_effects.may_allocate kf then
    Annotations.add_requires Clause.emitter kf [ new_predicate ~kind:Admit (Blocks.are_bounded ()) ]
