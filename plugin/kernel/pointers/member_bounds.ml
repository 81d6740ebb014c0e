open Cil_types
open Logic_const
module Flow = Pointer_flow
module Terms = Pointer_terms

(* From the first cell to one past the last. Null bounds bound nothing. *)
type 'a bounds = { first : 'a; past : 'a }

type context = {
  kf : kernel_function;
  flow : Flow.t;
  steady : Steady.t;
  witness : Witness.t;
  mutable of_variables : (varinfo * varinfo bounds) list;
  mutable of_parts : (term_lval * varinfo bounds) list;
}

let length part =
  match Cil.typeOfTermLval part with
  | Ctype typ -> ( match Compat.shape typ with Array (_, Some length) -> Cil.constFoldToInt length | _ -> None)
  | _ -> None

let cells part = Option.value (length part) ~default:Z.one
let of_part part = { first = Terms.start part; past = Terms.shift (Terms.start part) (cells part) }
let as_terms { first; past } = { first = Terms.of_variable first; past = Terms.of_variable past }

let cells_from first count =
  let loc = first.eloc in
  { first; past = Cil.new_exp ~loc (BinOp (PlusPI, first, Cil.kinteger64 ~loc count, Cil.typeOf first)) }

let in_code part =
  let rec plain t = match t.term_node with Tat (t, _) -> Some (without_labels t) | _ -> None
  and without_labels t = Cil.visitCilTerm (Walk.rewriter ~term:plain ()) t in
  match Compat.lval_of_term (without_labels (term (TLval part) (Cil.typeOfTermLval part))) with
  | lval -> Some (cells_from (Cil.mkAddrOrStartOf ~loc:Compat.unknown_loc lval) (cells part))
  | exception _ -> None

let declare context ?beside () =
  let first = Witness.declare context.witness ?beside "first" in
  { first; past = Witness.declare context.witness ?beside "past" }

let set context site variables values =
  Witness.set context.witness site variables.first values.first;
  Witness.set context.witness site variables.past values.past

let parts ~indirect facts =
  let add found (fact : Flow.fact) =
    match fact.origin with
    | Part part when fact.indirect = indirect && not (List.exists (Flow.same_part part) found) -> part :: found
    | _ -> found
  in
  List.fold_left add [] facts

(* All the values of the variable come from one part, which needs no witness. *)
let only_part context v =
  let facts = Flow.facts context.flow (Terms.of_variable v) in
  match (parts ~indirect:false facts, List.exists (fun (fact : Flow.fact) -> fact.unbounded) facts) with
  | [ part ], false when Steady.has_address context.steady part -> Some part
  | _ -> None

(* Two variables that follow [v]: each assignment of it sets them, unless it only moves [v]. *)
let rec following context v =
  match List.assq_opt v context.of_variables with
  | Some known -> known
  | None ->
    let variables = declare context ~beside:v () and nothing = { first = Witness.null; past = Witness.null } in
    context.of_variables <- (v, variables) :: context.of_variables;
    let taken part =
      let uses_v =
        List.exists
          (fun t -> match Flow.root t with Held w -> w == v | _ -> false)
          (Walk.terms (Walk.term (Terms.start part)))
      in
      match in_code part with Some bounds when not uses_v -> bounds | _ -> cells_from (Cil.evar v) Z.one
    in
    let bounds_of e =
      match Flow.root (Terms.of_exp e) with
      | Born part -> Some (taken part)
      | Held w when w == v -> None
      | Held w when parts ~indirect:false (Flow.facts context.flow (Terms.of_variable w)) <> [] -> (
          match Option.bind (only_part context w) in_code with
          | Some bounds -> Some bounds
          | None ->
            let { first; past } = following context w in
            Some { first = Cil.evar first; past = Cil.evar past })
      | Held _ | Other -> Some nothing
    in
    let follow stmt = function
      | (Var w, NoOffset), value when w == v ->
        Option.iter (set context (Some stmt) variables) (Option.fold ~none:(Some nothing) ~some:bounds_of value)
      | _ -> ()
    in
    List.iter (fun stmt -> List.iter (follow stmt) (Flow.writes stmt)) (Funcs.statements context.kf);
    variables

(* The part as it was when its address was last taken. *)
let remembered context part =
  match (List.find_opt (fun (other, _) -> Flow.same_part part other) context.of_parts, in_code part) with
  | Some (_, known), _ -> as_terms known
  | None, Some values when not (Steady.has_address context.steady part) ->
    let variables = declare context () in
    context.of_parts <- (part, variables) :: context.of_parts;
    List.iter (fun site -> set context site variables values) (Flow.births context.flow part);
    as_terms variables
  | None, _ -> of_part part

let rec unmoved t =
  match (Terms.uncast t).term_node with TBinOp ((PlusPI | MinusPI), t, _) -> unmoved t | _ -> Terms.uncast t

let holds bounds t = pand (Terms.at_most bounds.first t, Terms.at_most (Terms.shift t Z.one) bounds.past)

(* [claim] of the bounds that the pointer has had since its address was taken. *)
let of_own_bounds context t claim =
  match Flow.root t with
  | Born part -> claim (of_part part)
  | Held v when parts ~indirect:false (Flow.facts context.flow t) <> [] -> (
      match only_part context v with
      | Some part -> claim (of_part part)
      | None ->
        let bounds = as_terms (following context v) in
        por (Terms.null bounds.first, claim bounds))
  | Held _ | Other -> ptrue

(* A pointer that went through memory is known by its value: in the block of these parts it is inside one of them, and
   an offset does not take it from one into another. *)
let among all t =
  let stays bounds = pimplies (holds bounds (unmoved t), holds bounds t) in
  let is_near bounds = Terms.same_block t bounds.first in
  let others = if List.compare_length_with all 1 > 0 then List.map stays all else [] in
  pands (pimplies (pors (List.map is_near all), pors (List.map (fun bounds -> holds bounds t) all)) :: others)

let moved context t = List.filter (fun (fact : Flow.fact) -> fact.moved) (Flow.facts context.flow t)

let inside context t =
  let facts = moved context t in
  let own = if parts ~indirect:false facts = [] then ptrue else of_own_bounds context t (fun b -> holds b t) in
  match parts ~indirect:true facts with
  | [] -> own
  | loose -> pand (own, among (List.map (remembered context) loose) t)

let names facts =
  let name part = Show.term (term (TLval part) Linteger) in
  String.concat " or "
    (List.sort_uniq compare (List.map name (parts ~indirect:false facts @ parts ~indirect:true facts)))

(* A precondition that calls a member a string says that it ends there, and each caller in the sources proves so. *)
let strings_end_inside kf =
  let is_length t =
    match t.term_node with Tapp (info, _, _) -> List.mem info.l_var_info.lv_name [ "strlen"; "wcslen" ] | _ -> false
  in
  let claim _ t =
    match (Flow.root t, (Terms.uncast t).term_node) with
    | Born part, TBinOp (PlusPI, _, { term_node = Trange (_, Some last); _ }) when is_length (Formula.bare last) ->
      Some
        (Terms.at_most
           (term (TBinOp (PlusPI, unmoved t, last)) (unmoved t).term_type)
           (Terms.shift (Terms.start part) (Z.pred (cells part))))
    | _ -> None
  in
  let p = Footprint.at_entry kf claim in
  if Footprint.is_empty p then p else pat (p, pre_label)

let add kf flow steady witness =
  let context = { kf; flow; steady; witness; of_variables = []; of_parts = [] } in
  let premise = lazy (strings_end_inside kf) in
  let guard stmt text p =
    if not (Footprint.is_empty p) then
      Terms.guard kf stmt ~alarm:"member_bound" ~text (pimplies (Lazy.force premise, p))
  in
  let access stmt pointer =
    let t = Terms.of_exp pointer in
    guard stmt (Printf.sprintf "%s is inside %s" (Show.exp pointer) (names (moved context t))) (inside context t)
  in
  let offered ?(is_checked = fun _ -> true) stmt what footprint =
    let seen = ref [] in
    let one t =
      let p = if is_checked t then inside context t else ptrue in
      if not (Footprint.is_empty p) then seen := moved context t @ !seen;
      p
    in
    let claim _ t = match Terms.each t one with p when Footprint.is_empty p -> None | p -> Some p in
    let p = footprint claim in
    guard stmt (Printf.sprintf "all that %s is inside %s" what (names !seen)) p
  in
  let unbounded stmt t =
    let is_array (fact : Flow.fact) =
      match fact.origin with Part part -> Option.is_some (length part) | _ -> false
    in
    match if Terms.is_pointer t then List.filter is_array (Flow.facts flow t) else [] with
    | [] -> ()
    | facts -> guard stmt ("a precondition that cannot be unfolded keeps the callee inside " ^ names facts) pfalse
  in
  let difference stmt e =
    match e.enode with
    | BinOp (MinusPP, a, b, _) ->
      let a = Terms.of_exp a and b = Terms.of_exp b in
      let spans t bounds = pand (Terms.at_most bounds.first t, Terms.at_most t bounds.past) in
      let both t = of_own_bounds context t (fun bounds -> pand (spans a bounds, spans b bounds)) in
      (* Between bytes, the array is the whole object. *)
      if Terms.uncast a == a && Terms.uncast b == b then
        guard stmt (Printf.sprintf "both sides of %s are in one array" (Show.exp e)) (pand (both a, both b))
    | _ -> ()
  in
  let in_stmt stmt =
    List.iter (access stmt) (Terms.dereferenced stmt);
    List.iter (difference stmt) (Stmts.evaluated stmt);
    match (stmt.skind, Calls.targets stmt) with
    | Return (value, _), _ ->
      (* Whoever uses a member that the postcondition names is guarded there. *)
      let is_checked t =
        match (Flow.root t, Option.map (fun e -> Flow.root (Terms.of_exp e)) value) with
        | Born part, Some (Born returned) -> Flow.same_part part returned
        | Born _, _ -> false
        | (Held _ | Other), _ -> true
      in
      offered ~is_checked stmt "the postcondition makes valid" (Footprint.at_return kf)
    | _, [ callee ] ->
      offered stmt (Funcs.name callee ^ " may touch") (Footprint.at_call stmt);
      List.iter (unbounded stmt) (Footprint.hidden_at_call stmt)
    | _ -> ()
  in
  List.iter in_stmt (Funcs.statements kf)
