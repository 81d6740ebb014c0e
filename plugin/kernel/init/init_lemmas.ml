open Cil_types
module Table = Kernel_function.Hashtbl

type lemma = Invariant of stmt * Init_claim.t | Ensures of Init_claim.t | Returns of Init_claim.t

let lemmas = Table.create 8
let conditions = Table.create 8
let of_function kf = Option.value (Table.find_opt lemmas kf) ~default:[]
let establish = Table.replace lemmas
let establish_enough kf root claims = Table.add conditions kf (root, claims)

let enough kf root =
  Option.map snd (List.find_opt (fun (other, _) -> Parts.same_root root other) (Table.find_all conditions kf))

let claim_text claim = Show.with_printer Printer.pp_predicate (Init_claim.predicate claim)

let text = function
  | Invariant (loop, claim) -> Printf.sprintf "invariant %d %s" loop.sid (claim_text claim)
  | Ensures claim -> "ensures " ^ claim_text claim
  | Returns claim -> "returns " ^ claim_text claim

let condition_text (root, claims) =
  String.concat "; " (("enough " ^ Parts.root_name root) :: List.map claim_text claims)

let describe kf =
  (Funcs.name kf :: List.map text (of_function kf))
  @ List.sort compare (List.map condition_text (Table.find_all conditions kf))

let label rank = "initialisation " ^ string_of_int rank
let on_trial = "initialisation_on_trial"
let named ?label p = if Option.is_some label then { p with pred_name = [ on_trial ] } else p

let on_result claim ~result ~formal =
  let p = Init_claim.predicate claim in
  let is_portable t =
    match t.term_node with
    | TLval (TVar { lv_origin = Some v; _ }, TNoOffset) -> v.vformal
    | TLval (TVar { lv_origin = None; _ }, _) | TLval (TResult _, _) | TAddrOf (TResult _, _) -> true
    | TLval _ | TAddrOf _ | TStartOf _ | Tapp (_, _ :: _, _) | Tblock_length _ | Tlet _ -> false
    | _ -> true
  and is_pure p =
    match p.pred_content with
    | Ptrue | Pfalse | Prel _ | Pand _ | Por _ | Pimplies _ | Piff _ | Pnot _ | Pforall _ | Papp (_, [], _) -> true
    | Pinitialized (_, t) -> t == claim.cells
    | Pat (inner, _) -> not (Formula.mentions_result inner)
    | _ -> false
  in
  let rec rewrite t = Cil.visitCilTerm (Walk.rewriter ~term:replace ()) t
  and inside offset =
    Logic_const.addTermOffsetLval (Cil.visitCilTermOffset (Walk.rewriter ~term:replace ()) offset) result
  and replace t =
    match t.term_node with
    | TLval (TResult _, offset) -> Some { t with term_node = TLval (inside offset) }
    | TAddrOf (TResult _, offset) -> Some { t with term_node = TAddrOf (inside offset) }
    | TLval (TVar { lv_origin = Some _; _ }, _) -> Some (formal t)
    | Tat (inner, _) -> Some (rewrite inner)
    | _ -> None
  in
  if
    List.for_all is_portable (Walk.terms (Walk.predicate p))
    && List.for_all is_pure (Walk.predicates (Walk.predicate p))
  then Formula.rewrite ~label:(fun _ -> Logic_const.here_label) replace p
  else Logic_const.ptrue
