open Cil_types
open Logic_const
module Bounds = Part_bounds
module Terms = Pointer_terms

type t = { context : Obligation.context; bounds : Bounds.t; premise : predicate Lazy.t; is_confined : bool Lazy.t }

let last_of_range t =
  match (Terms.uncast t).term_node with
  | TBinOp (PlusPI, start, { term_node = Trange (Some first, Some last); _ }) -> Some (start, first, last)
  | _ -> None

let shifted start by = term (TBinOp (PlusPI, start, by)) start.term_type

(* A precondition that calls a member a string says that it ends there, and each caller in the sources proves so. *)
let strings_end_inside kf =
  let is_length t =
    match t.term_node with Tapp (info, _, _) -> List.mem info.l_var_info.lv_name [ "strlen"; "wcslen" ] | _ -> false
  in
  let claim _ t =
    match (Bounds.addressed t, last_of_range t) with
    | Some part, Some (_, _, last) when is_length (Formula.bare last) ->
      Some
        (Terms.at_most
           (shifted (Bounds.unmoved t) last)
           (Terms.shift (Terms.start part) (Z.pred (Bounds.cells part))))
    | _ -> None
  in
  let p = Footprint.at_entry kf claim in
  if Footprint.is_empty p then p else pat (p, pre_label)

let start ({ kf; is_bytewise } as context : Obligation.context) stable witness =
  (* A call may keep the promise of a [restrict] parameter by the ranges alone. *)
  let confines f =
    List.exists Layout.is_restricted (Kernel_function.get_formals f) && List.memq kf (Pointer_graph.reached_from f)
  in
  let is_confined = lazy ((not is_bytewise) && List.exists confines (Funcs.user_code ())) in
  { context; bounds = Bounds.start kf stable witness; premise = lazy (strings_end_inside kf); is_confined }

let targets { context = { kf; _ }; _ } = Points_to.of_term (Within kf) kf
let is_moved_part (target : Points_to.target) = target.is_moved && Option.is_some target.part
let show part = Show.term (term (TLval part) Linteger)

(* A pointer that went through memory is known by its value: in the block of these parts it is inside one of them, and
   an offset does not take it from one into another. *)
let among ~is_walked all t =
  let is_near (bounds : Bounds.bounds) = Terms.same_block t bounds.first in
  (* The value of one that has already moved does not tell which part it came from. *)
  let stays bounds =
    let came_from = if is_walked then ptrue else Bounds.holds bounds (Bounds.unmoved t) in
    pimplies (pand (is_near bounds, came_from), Bounds.holds bounds t)
  in
  let others = if List.compare_length_with all 1 > 0 then List.map stays all else [] in
  pands (pimplies (pors (List.map is_near all), pors (List.map (fun b -> Bounds.holds b t) all)) :: others)

(* For a part that the function cannot name, only an index from its start can be bounded. *)
let from_start members t (part : Points_to.part) =
  let first = Bounds.unmoved t in
  let is_at_start (target : Points_to.target) = not target.is_moved in
  if
    List.for_all is_at_start (targets members first)
    && Layout.same (Terms.pointee first) (Terms.pointee (Terms.start part.lval))
  then Bounds.holds { first; past = Terms.shift first (Bounds.cells part.lval) } t
  else pfalse

let given_by (target : Points_to.target) =
  match (target.root, target.part) with Outside (Some holder), None -> Some holder | _ -> None

(* The pointer is in a range that the precondition makes valid, and that starts from one of these holders. *)
let is_granted members holders t =
  let x = Cil_const.make_logic_var_quant "cell" t.term_type and keys = List.map Pointer_graph.key holders in
  let is_ours range =
    List.exists
      (fun holder -> List.mem (Pointer_graph.key holder) keys)
      (List.filter_map given_by (targets members range))
  in
  let avoids _ range =
    match last_of_range range with
    | _ when not (is_ours range) -> None
    | Some (start, first, last) when not (is_set_type start.term_type) ->
      Some (pnot (pand (Terms.at_most (shifted start first) (tvar x), Terms.at_most (tvar x) (shifted start last))))
    | _ -> Some (Terms.each range (fun cell -> pnot (Terms.equal (Terms.uncast cell) (tvar x))))
  in
  match Footprint.at_entry members.context.kf avoids with
  | p when Footprint.is_empty p -> pfalse
  | p -> pforall ([ x ], pimplies (Terms.equal (tvar x) t, pnot (pat (p, pre_label))))

(* What must hold of a pointer that is accessed, and the names of the bounds that this speaks of. *)
type claim = { formula : predicate; names : string list }

let inside members t =
  let all = targets members t and t = Terms.uncast t and names = Bounds.names members.bounds in
  let part (target : Points_to.target) = Option.get target.part in
  let among known = among ~is_walked:(List.exists is_moved_part (targets members (Bounds.unmoved t))) known in
  let loose, direct =
    List.partition (fun (it : Points_to.target) -> it.is_indirect) (List.filter is_moved_part all)
  in
  let distinct = Basics.unique_by (fun (bounds : Bounds.bounds) -> Show.term bounds.first) in
  (* A cast in the term itself is where its part is taken. *)
  let bounds ((lval, site) as named) =
    let is_here =
      match (lval, site) with (TMem cast, TNoOffset), None -> Bounds.unmoved cast == Bounds.unmoved t | _ -> false
    in
    if is_here then Bounds.of_part lval else Bounds.remembered members.bounds named
  in
  let named_parts targets = List.concat (List.filter_map (fun target -> names (part target)) targets) in
  let unnamed = List.filter (fun part -> Option.is_none (names part)) (List.map part loose) in
  let own = lazy (Bounds.of_pointer members.bounds t) in
  let of_direct =
    match if direct == [] then Some None else Option.map Option.some (Lazy.force own) with
    | Some None -> ptrue
    | Some (Some (bounds, may_be_null)) ->
      por ((if may_be_null then Terms.null bounds.first else pfalse), Bounds.holds bounds t)
    | None -> pfalse
  and of_loose = match distinct (List.map bounds (named_parts loose)) with [] -> ptrue | known -> among known t in
  let of_callers (target : Points_to.target) =
    let matters (other : Points_to.target) = Option.is_some other.part && (target.is_moved || other.is_moved) in
    Option.fold ~none:[]
      ~some:(fun holder -> List.filter matters (Points_to.of_holder (Obligation.whole members.context) holder))
      (given_by target)
  in
  let callers = List.concat_map of_callers all in
  let holders = Basics.unique_by Pointer_graph.key (List.filter_map given_by all) in
  let is_confined = holders != [] && Lazy.force members.is_confined in
  (* An offset does not take it from the ranges of one holder into those of another. *)
  let stays holder = pimplies (is_granted members [ holder ] (Bounds.unmoved t), is_granted members [ holder ] t) in
  let each_stays () = if List.length holders < 2 || Bounds.unmoved t == t then [] else List.map stays holders in
  let of_given () =
    let is_global target =
      (part target).lval |> function TVar { lv_origin = Some v; _ }, _ -> v.vglob | _ -> false
    in
    let parts = List.filter (fun (it : Points_to.target) -> it.is_indirect && Option.is_some it.part) all in
    let outer = List.map (fun target -> { (part target) with owner = None }) (List.filter is_global callers) in
    let known = distinct (List.map bounds (named_parts parts @ List.concat (List.filter_map names outer))) in
    let of_whole (target : Points_to.target) =
      match (target.root, target.part) with
      (* A precondition tells a pointer's value, and not where it was taken from. *)
      | Variable _, None when target.is_indirect && Pointer_graph.related members.context.kf != [] -> None
      | Variable v, None when v.vglob -> Some (Terms.in_variable v t)
      | (Variable _ | Allocated _), None -> Some (pnot (pvalid_read (pre_label, t)))
      | _ -> None
    in
    let in_known =
      if known == [] then pfalse else pand (pors (List.map (fun b -> Bounds.holds b t) known), among known t)
    in
    let in_own = Option.fold ~none:pfalse ~some:(fun (bounds, _) -> Bounds.holds bounds t) (Lazy.force own) in
    let in_each (it : Points_to.target) = if it.is_moved then pfalse else from_start members t (part it) in
    let in_all = pands (Basics.unique_by Show.predicate (List.map in_each callers)) in
    pors
      (pands (is_granted members holders t :: each_stays ())
       :: (if is_confined then [] else [ in_known; in_own; in_all ])
       @ Basics.unique_by Show.predicate (List.filter_map of_whole all))
  in
  let of_unnamed = Basics.unique_by Show.predicate (List.map (from_start members t) unnamed) in
  let lvals = List.map (fun target -> (part target).lval) direct @ List.map fst (named_parts loose) in
  {
    formula =
      pands ([ of_direct; of_loose ] @ (if callers != [] || is_confined then [ of_given () ] else []) @ of_unnamed);
    names = List.map show (lvals @ List.map (fun (part : Points_to.part) -> part.lval) unnamed);
  }

let obligation members stmt ~subject ~may_leave what (claims : claim list) p =
  let names =
    match List.sort_uniq compare (List.concat_map (fun claim -> claim.names) claims) with
    | [] when Footprint.is_empty p -> "its array"
    | [] -> "what the precondition makes valid"
    | names -> String.concat " or " names
  in
  let evidence : Obligation.evidence =
    match (members.context.is_bytewise && may_leave (), Footprint.is_empty p) with
    | true, true -> Unstated
    | false, true -> Rule Points_to
    | _, false -> Formula (pimplies (Lazy.force members.premise, p))
  in
  Obligation.make ~subject Member_bound stmt (Printf.sprintf "%s is inside %s" what names) evidence

let anywhere members = Points_to.of_exp Bytewise members.context.kf

let of_access members stmt pointer =
  let claim = inside members (Terms.of_exp pointer)
  and may_leave () = List.exists is_moved_part (anywhere members pointer) in
  obligation members stmt ~subject:(Pointer pointer) ~may_leave (Show.exp pointer) [ claim ] claim.formula

let offered members stmt ?(is_checked = fun _ -> true) ~subject ~may_leave what footprint =
  let claims = ref [] and is_relevant = ref false in
  let one t =
    let claim = if is_checked t then inside members t else { formula = ptrue; names = [] } in
    is_relevant := true;
    if not (Footprint.is_empty claim.formula) then claims := claim :: !claims;
    claim.formula
  in
  let p = footprint (fun _ t -> match Terms.each t one with p when Footprint.is_empty p -> None | p -> Some p) in
  if !is_relevant then [ obligation members stmt ~subject ~may_leave ("all that " ^ what) !claims p ] else []

let of_call members stmt (call : Compat.call) =
  let hidden t =
    let array (target : Points_to.target) =
      Option.bind target.part (fun part ->
          if target.is_moved || Z.gt (Bounds.cells part.lval) Z.one then Some (show part.lval) else None)
    in
    match List.sort_uniq compare (List.filter_map array (if Terms.is_pointer t then targets members t else [])) with
    | [] -> None
    | names ->
      let text = "a precondition that cannot be unfolded keeps the callee inside " ^ String.concat " or " names in
      Some (Obligation.make Member_bound stmt text (Formula pfalse))
  in
  match Calls.targets stmt with
  | [ callee ] ->
    let has_part e =
      Scalars.holds_pointer (Cil.typeOf e)
      && List.exists (fun (it : Points_to.target) -> Option.is_some it.part) (anywhere members e)
    in
    let has_body = Funcs.is_user_code callee in
    let may_leave () = (not has_body) && List.exists has_part call.args in
    offered members stmt ~subject:Call ~may_leave (Funcs.name callee ^ " may touch") (Footprint.at_call stmt)
    @ List.filter_map hidden (Footprint.hidden_at_call stmt)
  (* Eva follows the pointer, and WP may prove the callee's accesses from its precondition. *)
  | _ when members.context.is_bytewise ->
    let grants callee = List.exists Footprint.mentions_validity (Funcs.preconditions callee) in
    if List.exists grants (Pointer_graph.callees stmt) then
      [ Obligation.make ~subject:Call Member_bound stmt "all that the callee may touch is inside its array" Unstated ]
    else []
  | _ -> []

let of_return members stmt value =
  (* Whoever uses a member that the postcondition names is bounded there. *)
  let is_checked t =
    match (Bounds.addressed t, Option.bind value (fun e -> Bounds.addressed (Terms.of_exp e))) with
    | Some part, Some returned -> Cil_datatype.Term_lval.equal part returned
    | Some _, None -> false
    | None, _ -> true
  in
  offered members stmt ~is_checked ~subject:Statement
    ~may_leave:(fun () -> false)
    "the postcondition makes valid"
    (Footprint.at_return members.context.kf)

let of_difference members stmt whole a b =
  let subject : Obligation.subject = Pointers (a, b) and a = Terms.of_exp a and b = Terms.of_exp b in
  let spans t (bounds : Bounds.bounds) = pand (Terms.at_most bounds.first t, Terms.at_most t bounds.past) in
  let both t =
    match Bounds.of_pointer members.bounds t with
    | Some (bounds, may_be_null) ->
      por ((if may_be_null then Terms.null bounds.first else pfalse), pand (spans a bounds, spans b bounds))
    | None ->
      let named (target : Points_to.target) =
        Option.value (Option.bind target.part (Bounds.names members.bounds)) ~default:[]
      in
      let known = List.map (Bounds.remembered members.bounds) (List.concat_map named (targets members t)) in
      let is_near (bounds : Bounds.bounds) = Terms.same_block t bounds.first in
      if known == [] then ptrue
      else pimplies (pors (List.map is_near known), pors (List.map (fun it -> pand (spans a it, spans b it)) known))
  in
  let text = Printf.sprintf "both sides of %s are in one array" (Show.exp whole) in
  let claim = if Pointer_comparisons.are_in_two_members members.context a b then pfalse else pand (both a, both b) in
  (* Between bytes, the array is the whole object. *)
  if Terms.uncast a == a && Terms.uncast b == b then
    [ Obligation.make ~subject Member_bound stmt text (Obligation.unless_trivial Points_to claim) ]
  else []
