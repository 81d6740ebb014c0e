open Cil_types
module L = Logic_const
module Sketch = Access_sketch

let most = 24
let distinct claims = Basics.take most (Basics.unique_by (fun c -> Show.predicate (Init_claim.predicate c)) claims)
let body kf = (Kernel_function.get_definition kf).sbody
let is_input v = v.vformal || v.vglob
let value v = L.tvar (Cil.cvar_to_lvar v)

(* The roots of what the access touches, but for those that the text shows to be initialised at [stmt]. *)
let unsettled (flow : Init_flow.t) stmt (access : Sketch.access) =
  let parts =
    List.filter (fun p -> not (Parts.Known.covers (flow.known stmt) p)) (flow.parts access.stmt access.source)
  in
  List.map (fun (p : Parts.t) -> p.root) parts

let is_plain_variable (access : Sketch.access) =
  match access.source with Var v, NoOffset -> not (Layout.is_aggregate v.vtype) | _ -> false

(* A clause that says that a cell keeps its value says nothing of its having one. *)
let values_given p =
  let recalls t = match t.term_node with Tat (inner, _) -> Walk.terms (Walk.term inner) | _ -> [] in
  let is_memory t =
    match t.term_node with TLval (TMem _, _) | TLval (_, (TIndex _ | TField _)) -> true | _ -> false
  in
  let sides = match p.pred_content with Prel (_, a, b) -> [ Formula.bare a; Formula.bare b ] | _ -> [] in
  if List.exists (fun side -> List.exists is_memory (recalls side)) sides then [] else Init_claim.compared p

let is_through (access : Sketch.access) cells =
  let base = Init_claim.base (Init_claim.address (Logic_utils.lval_to_term_lval access.source)) in
  match Sketch.variables (Walk.term base) with
  | [] -> false
  | v :: _ -> List.memq v (Sketch.variables (Walk.term (Init_claim.base cells)))

(* All that the iterations so far have written. *)
let so_far loop (claim : Init_claim.t) =
  let at_entry t = L.tat (t, BuiltinLabel LoopEntry) in
  let over (counter, direction) =
    match (Compat.shape counter.vtype, direction) with
    | _ when not (List.memq counter (Sketch.variables (Walk.term claim.cells))) -> None
    | Ptr _, `Up ->
      let start = at_entry (value counter) in
      Some (Init_claim.plain (Init_claim.first start (L.term (TBinOp (MinusPP, value counter, start)) Linteger)))
    | Int _, _ ->
      let now = Init_claim.integer (Cil.evar counter) in
      let low, high =
        if direction = `Up then (at_entry now, now) else (Sketch.successor now, Sketch.successor (at_entry now))
      in
      Some
        (Sketch.for_all { counter; low; high }
           { claim with given = (if claim.binders = [] then [] else claim.given) })
    | _ -> None
  in
  let once_run (counter, _) =
    match Compat.shape counter.vtype with
    | Int _ ->
      let now = Init_claim.integer (Cil.evar counter) in
      Some
        { claim with given = L.prel (Rneq, now, at_entry now) :: (if claim.binders = [] then [] else claim.given) }
    | _ -> None
  in
  match List.filter_map over (Sketch.steps loop) with
  | [] -> Basics.take 1 (List.filter_map once_run (Sketch.steps loop))
  | claims -> claims

let of_loop ~watched kf loop inside =
  let flow = Init_calls.flow kf in
  let usable v = is_input v || Kernel_function.var_is_in_scope loop v in
  let matters (a : Sketch.access) =
    a.is_write
    && List.exists watched (unsettled flow loop a)
    && match a.source with Var v, _ -> usable v && not (v.vformal && is_plain_variable a) | Mem _, _ -> true
  in
  let writes = List.filter matters (Sketch.of_block ~usable inside) in
  let atom p = List.filter (fun cells -> List.exists (fun a -> is_through a cells) writes) (values_given p) in
  let shadows annotation =
    match annotation.annot_content with AInvariant ([], true, p) -> Init_claim.within ~atom p.tp_statement | _ -> []
  in
  let is_pointer_itself (claim : Init_claim.t) =
    match claim.cells.term_node with
    | TAddrOf (TVar { lv_origin = Some v; _ }, TNoOffset) ->
      not (List.exists (fun (a : Sketch.access) -> match a.source with Var w, _ -> w == v | _ -> false) writes)
    | _ -> false
  in
  let from_clauses =
    List.filter (fun c -> not (is_pointer_itself c)) (List.concat_map shadows (Annotations.code_annot loop))
  in
  let from_code = List.concat_map (so_far loop) (List.filter_map (Sketch.claim ~usable) writes) in
  List.map (fun claim -> Init_lemmas.Invariant (loop, claim)) (distinct (from_code @ from_clauses))

let invariants ~watched kf =
  let of_stmt stmt = match stmt.skind with Loop (_, inside, _, _, _) -> of_loop ~watched kf stmt inside | _ -> [] in
  List.concat_map of_stmt (Funcs.statements kf)

(* The statements that choose the result, each with its value. *)
let returns kf =
  let return = Kernel_function.find_return kf in
  match return.skind with
  | Return (Some { enode = Lval (Var v, NoOffset); _ }, _) when Funcs.is_result v ->
    let choice stmt =
      match stmt.skind with Instr (Set ((Var w, NoOffset), e, _)) when w == v -> Some (stmt, e) | _ -> None
    in
    List.filter_map choice (Funcs.statements kf)
  | Return (Some e, _) -> [ (return, e) ]
  | _ -> []

(* What the result may be once the statement has run: each later constant, and anything but the constants. *)
let results_after kf stmt =
  let typ = Kernel_function.get_return_type kf and order = Funcs.statements kf in
  let rec from = function [] -> [] | s :: rest -> if s == stmt then s :: rest else from rest in
  let constant (_, e) = Parts.length (Some (Cil.stripCasts e)) in
  let later = List.filter (fun (s, _) -> List.memq s (from order)) (returns kf) in
  let constants choices = List.sort_uniq compare (List.filter_map constant choices) in
  let result = Logic_utils.numeric_coerce Linteger in
  match Compat.shape typ with
  | (Int _ | Enum _) when List.length (returns kf) > 1 ->
    let is relation n = L.prel (relation, result (L.tresult typ), L.tinteger n) in
    List.map (is Req) (Basics.take 4 (constants later))
    @
    if List.exists (fun choice -> constant choice = None) later then
      [ L.pands (List.map (is Rneq) (constants (returns kf))) ]
    else []
  | Ptr _ -> [ L.prel (Rneq, L.tresult typ, L.term Tnull (Ctype typ)) ]
  | _ -> []

let outcomes kf =
  let flow = Init_calls.flow kf
  and typ = Kernel_function.get_return_type kf
  and return = Kernel_function.find_return kf in
  let returned =
    let local (_, e) =
      match (Cil.stripCasts e).enode with Lval (Var v, NoOffset) when not (is_input v) -> Some v | _ -> None
    in
    List.filter_map local (returns kf)
  in
  let usable v = is_input v || List.memq v returned in
  let rec on_return t =
    let inside offset = Cil.visitCilTermOffset (Walk.rewriter ~term:on_return ()) offset in
    match t.term_node with
    | TLval (TVar { lv_origin = Some v; _ }, offset) when List.memq v returned ->
      Some { t with term_node = TLval (TResult typ, inside offset) }
    | TAddrOf (TVar { lv_origin = Some v; _ }, offset) when List.memq v returned ->
      Some { t with term_node = TAddrOf (TResult typ, inside offset) }
    | TLval (TVar { lv_origin = None; _ }, _) -> None
    | TLval _ when List.for_all is_input (Sketch.variables (Walk.term t)) -> Some (L.told t)
    | _ -> None
  in
  let is_partial = not (Init_summary.is_whole flow.summary.result) in
  let outlives : Parts.root -> bool = function
    | Variable v -> is_partial && List.memq v returned
    | Pointee _ | Heap | Loaded -> true
    | Static -> false
  in
  let accesses = Sketch.of_block ~usable:is_input (body kf) in
  let writes =
    List.filter (fun (a : Sketch.access) -> a.is_write && List.exists outlives (unsettled flow return a)) accesses
  in
  let by_result stmt (claim : Init_claim.t) =
    let given = if claim.binders = [] then [] else claim.given in
    claim :: List.map (fun result -> { claim with given = result :: given }) (results_after kf stmt)
  in
  let of_write (a : Sketch.access) =
    Option.fold ~none:[] ~some:(fun c -> by_result a.stmt (Sketch.rewrite on_return c)) (Sketch.claim ~usable a)
  in
  (* A callee may do the writing. *)
  let delegated (v, _) =
    let passes stmt =
      Option.is_some (Calls.of_stmt stmt) && List.exists (Parts.same_root (Pointee v)) (flow.exposed stmt)
    in
    let is_read = List.exists (fun (p : Parts.t) -> Parts.same_root p.root (Pointee v)) flow.summary.reads in
    let is_settled = Parts.Known.covers (flow.known return) (Parts.within (At 0) (Parts.all_of (Pointee v))) in
    let assigned b =
      match b.b_assigns with
      | Writes froms ->
        List.filter_map
          (fun (t, _) ->
             match t.it_content.term_node with
             | TLval ((TMem _, _) as lval) -> Some (Init_claim.address lval)
             | _ -> None)
          froms
      | WritesAny -> []
    in
    match List.find_opt passes (Funcs.statements kf) with
    | Some stmt when not (is_read || is_settled) ->
      let cells =
        List.filter (Init_claim.is_based_on v) (List.concat_map assigned (Compat.written_spec kf).spec_behavior)
      in
      List.concat_map (fun cells -> by_result stmt (Sketch.rewrite on_return (Init_claim.plain cells))) cells
    | _ -> []
  in
  let is_written cells =
    let is_settled (v, _) =
      Init_claim.is_based_on v cells
      && Compat.is_const (snd (List.find (fun (w, _) -> w == v) (Init_summary.pointers kf)))
    in
    match (Init_claim.base cells).term_node with
    | TAddrOf (TResult _, _) -> is_partial
    | TAddrOf _ -> false
    | TLval (TResult _, _) -> List.exists (fun (p : Parts.t) -> Parts.is_own p.root) flow.summary.points_to
    | _ -> (writes <> [] || Calls.callees kf <> []) && not (List.exists is_settled (Init_summary.pointers kf))
  in
  let from_clauses = Init_claim.in_ensures ~atom:(fun p -> List.filter is_written (values_given p)) kf in
  let counted (v, _) =
    let is_filled (a : Sketch.access) =
      List.exists
        (fun (p : Parts.t) -> Parts.same_root p.root (Pointee v) && not p.exact)
        (flow.parts a.stmt a.source)
    in
    match Compat.shape typ with
    | Int _ when returned <> [] && List.exists is_filled writes ->
      [
        Init_claim.plain (Init_claim.first (L.told (value v)) (Logic_utils.numeric_coerce Linteger (L.tresult typ)));
      ]
    | _ -> []
  in
  let members =
    match Compat.shape typ with
    | Comp comp when is_partial ->
      List.map
        (fun f -> Init_claim.plain (Init_claim.address (TResult typ, TField (f, TNoOffset))))
        (Parts.members comp)
    | _ -> []
  in
  let lemma (claim : Init_claim.t) : Init_lemmas.lemma =
    match claim.cells.term_node with TAddrOf (TResult _, _) -> Returns claim | _ -> Ensures claim
  in
  let pointers = Init_summary.pointers kf in
  List.map lemma
    (distinct
       (members @ from_clauses @ List.concat_map of_write writes @ List.concat_map counted pointers
        @ List.concat_map delegated pointers))

let conditions kf (root : Parts.root) =
  let flow = Init_calls.flow kf in
  let is_in cells =
    match (root, (Init_claim.base cells).term_node) with
    | (Pointee v | Variable v), _ -> Init_claim.is_based_on v cells
    | _, TLval (TVar { lv_origin = Some v; _ }, TNoOffset) -> v.vglob
    | _, TLval _ -> true
    | _ -> false
  in
  let touches (a : Sketch.access) = List.exists (Parts.same_root root) (unsettled flow a.stmt a) in
  let writes, reads =
    List.partition
      (fun (a : Sketch.access) -> a.is_write)
      (List.filter touches (Sketch.of_block ~usable:is_input (body kf)))
  in
  let read = List.map (Sketch.claim ~usable:is_input) reads in
  let listed = distinct (List.filter_map Fun.id read) in
  let valid = Init_claim.in_requires ~atom:(fun p -> List.filter is_in (Init_claim.made_valid p)) kf in
  let stated =
    Init_claim.in_requires ~atom:(fun p -> match p.pred_content with Pinitialized (_, t) -> [ t ] | _ -> []) kf
  in
  let unwritten =
    distinct
      (List.filter_map
         (fun (a : Sketch.access) ->
            if List.exists (fun (p : Parts.t) -> p.exact) (flow.parts a.stmt a.source) then
              Sketch.claim ~usable:is_input a
            else None)
         reads)
  in
  let calls =
    List.exists
      (fun stmt -> Option.is_some (Calls.of_stmt stmt) && List.exists (Parts.same_root root) (flow.exposed stmt))
      (Funcs.statements kf)
  in
  let candidates =
    (if stated <> [] then [ [] ] else [])
    @ (if writes <> [] || calls then [ unwritten ] else [])
    @ (if List.for_all Option.is_some read then [ listed ] else [])
    @ if valid <> [] then [ valid ] else []
  in
  Basics.unique_by (List.map (fun c -> Show.predicate (Init_claim.predicate c))) candidates
