open Cil_types
open Logic_const
module Terms = Pointer_terms

type bounds = { first : term; past : term }

type t = {
  kf : kernel_function;
  stable : Stable_values.t;
  witness : Witness.t;
  mutable of_variables : (varinfo * (varinfo * varinfo)) list;
  mutable of_parts : ((term_lval * stmt option) * (varinfo * varinfo)) list;
}

let start kf stable witness = { kf; stable; witness; of_variables = []; of_parts = [] }
let same = Cil_datatype.Term_lval.equal

(* A flexible array has more cells than any sum of sizes can count. *)
let cells part =
  match Option.map Compat.shape (Terms.type_of_lval part) with
  | Some (Array _) when Option.bind (Terms.type_of_lval part) Layout.size = None -> Z.shift_left Z.one 72
  | Some (Array (_, Some length)) -> Option.value (Cil.constFoldToInt length) ~default:Z.one
  | _ -> Z.one

let of_part part = { first = Terms.start part; past = Terms.shift (Terms.start part) (cells part) }
let as_terms (first, past) = { first = Terms.of_variable first; past = Terms.of_variable past }
let holds bounds t = pand (Terms.at_most bounds.first t, Terms.at_most (Terms.shift t Z.one) bounds.past)

let rec unmoved t =
  match (Terms.uncast t).term_node with
  | TBinOp ((PlusPI | MinusPI), t, _) | TAddrOf (TMem t, TNoOffset) | Tat (t, BuiltinLabel Here) -> unmoved t
  | _ -> Terms.uncast t

let addressed t = Option.map fst (Points_to.part_addressed (unmoved t))

let held_in t =
  match (unmoved t).term_node with
  | TLval (TVar { lv_origin = Some v; _ }, TNoOffset) when Layout.is_register v -> Some v
  | _ -> None

let cells_from first count =
  let make = Cil.new_exp ~loc:first.eloc in
  (first, make (BinOp (PlusPI, first, make (Const (CInt64 (count, ILongLong, None))), Cil.typeOf first)))

let in_code part =
  let rec plain t = match t.term_node with Tat (t, _) -> Some (without_labels t) | _ -> None
  and without_labels t = Cil.visitCilTerm (Walk.rewriter ~term:plain ()) t in
  match Compat.lval_of_term (without_labels (term (TLval part) (Cil.typeOfTermLval part))) with
  | lval -> Some (cells_from (Cil.mkAddrOrStartOf ~loc:Compat.unknown_loc lval) (cells part))
  | exception _ -> None

let declare context ?beside () =
  let first = Witness.declare context.witness ?beside "first" in
  (first, Witness.declare context.witness ?beside "past")

let set context site (first, past) (first_value, past_value) =
  Witness.set context.witness site first first_value;
  Witness.set context.witness site past past_value

(* The part that each target of the variable was taken from, if that was here and it has been nowhere else since. *)
let direct_parts context v =
  let direct (target : Points_to.target) =
    if target.is_indirect then None else Option.map (fun (part : Points_to.part) -> part.lval) target.part
  in
  List.map direct (Points_to.of_holder (Within context.kf) (Variable v))

(* All the values of the variable come from one part, which needs no witness. *)
let only_part context v =
  match direct_parts context v with
  | Some part :: others
    when List.for_all (Option.equal same (Some part)) others && Stable_values.has_address context.stable part ->
    Some part
  | _ -> None

let has_direct_part context v = List.exists Option.is_some (direct_parts context v)

(* Two variables that follow [v]: each assignment of it sets them, unless it only moves [v]. *)
let rec following context v =
  match List.assq_opt v context.of_variables with
  | Some known -> known
  | None ->
    let variables = declare context ~beside:v () and nothing = (Witness.null, Witness.null) in
    context.of_variables <- (v, variables) :: context.of_variables;
    let taken part =
      let uses_v = List.memq v (Walk.logic_variables (Walk.term (Terms.start part))) in
      match in_code part with Some bounds when not uses_v -> bounds | _ -> cells_from (Cil.evar v) Z.zero
    in
    let bounds_of e =
      match (addressed (Terms.of_exp e), held_in (Terms.of_exp e)) with
      | Some part, _ -> Some (taken part)
      | None, Some w when w == v -> None
      | None, Some w when has_direct_part context w -> (
          match Option.bind (only_part context w) in_code with
          | Some bounds -> Some bounds
          | None -> Some ((fun (first, past) -> (Cil.evar first, Cil.evar past)) (following context w)))
      | None, _ -> Some nothing
    in
    let follow stmt = function
      | (Var w, NoOffset), value when w == v ->
        Option.iter (set context (Some stmt) variables) (Option.fold ~none:(Some nothing) ~some:bounds_of value)
      | _ -> ()
    in
    List.iter (fun stmt -> List.iter (follow stmt) (Calls.stores stmt)) (Funcs.statements context.kf);
    variables

let of_pointer context t =
  match (addressed t, held_in t) with
  | Some part, _ -> Some (of_part part, false)
  | None, Some v when has_direct_part context v -> (
      match only_part context v with
      | Some part -> Some (of_part part, false)
      | None -> Some (as_terms (following context v), true))
  | None, _ -> None

let most_calls = 8

let names context =
  let rec through ~depth ({ lval; owner; site; calls } : Points_to.part) =
    let address = term (TAddrOf lval) Linteger in
    let terms = Walk.terms (Walk.term address) in
    let read = List.filter_map (fun t -> match t.term_node with TLval lval -> Some lval | _ -> None) terms in
    let is_c_variable = function TVar { lv_origin = None; _ }, _ | TResult _, _ -> false | _ -> true in
    let is_argument kf = function
      | TVar { lv_origin = Some v; _ }, TNoOffset -> v.vformal && Layout.is_register v && Stable_values.is_set_once kf v
      | _ -> false
    in
    let is_rooted_outside =
      match lval with TVar { lv_origin = Some v; _ }, _ -> v.vglob | _ -> is_c_variable lval
    in
    let at_call call =
      match (Calls.of_stmt call, (Footprint.for_call call address).term_node) with
      | Some { callee = Direct _; _ }, TAddrOf lval ->
        let calls = match calls with [] -> [] | _ :: outer -> outer in
        through ~depth:(depth + 1)
          { lval; owner = Some (Kernel_function.find_englobing_kf call); site = Some call; calls }
      | _ -> None
    in
    let calls_of kf =
      let all = List.concat_map Funcs.statements (Pointer_graph.reached_from context.kf) in
      match calls with
      | call :: _ -> [ call ]
      | [] -> List.filter (fun stmt -> List.memq kf (Pointer_graph.callees stmt)) all
    in
    match owner with
    (* In a recursion, the names may be those of another call. *)
    | Some kf when kf == context.kf && read != [] && List.memq kf (Calls.closure (Calls.callees kf)) -> None
    | Some kf when kf == context.kf && List.for_all is_c_variable (lval :: read) -> Some [ (lval, site) ]
    | _ when is_rooted_outside && read == [] -> Some [ (lval, None) ]
    | Some kf when is_rooted_outside && depth < most_calls && List.for_all (is_argument kf) read ->
      let all = List.map at_call (calls_of kf) in
      if all != [] && List.for_all Option.is_some all then Some (List.concat_map Option.get all) else None
    | _ -> None
  in
  (* A witness remembers one address, and a statement that repeats may take another each time. *)
  let is_one_part (lval, site) =
    let varies stmt = Stable_values.may_repeat stmt || Stable_values.is_moved_by context.kf stmt lval in
    Stable_values.has_address context.stable lval
    || (Option.is_some (in_code lval) && not (Option.fold ~none:false ~some:varies site))
  in
  fun part -> Option.bind (through ~depth:0 part) (fun all -> if List.for_all is_one_part all then Some all else None)

let remembered context ((part, site) as named) =
  let is_it ((other, at), _) = same part other && Option.equal ( == ) at site in
  match (in_code part, List.find_opt is_it context.of_parts) with
  | _, Some (_, variables) -> as_terms variables
  | Some values, None when not (Stable_values.has_address context.stable part) ->
    let variables = declare context () in
    context.of_parts <- (named, variables) :: context.of_parts;
    set context site variables values;
    as_terms variables
  | _ -> of_part part
