open Cil_types
module L = Logic_const

type t = { binders : logic_var list; given : predicate list; cells : term }

let plain cells = { binders = []; given = []; cells }
let variable v = (TVar (Cil.cvar_to_lvar v), TNoOffset)
let integer e = Logic_utils.expr_to_term ~coerce:true e
let initialised cells = L.pinitialized (L.here_label, cells)

let address lval =
  match lval with
  | TMem pointer, TNoOffset -> pointer
  | _ ->
    let rec pointer_to = function
      | Ctype typ -> Ctype (Compat.pointer_to typ)
      | Ltype (set, [ cell ]) -> Ltype (set, [ pointer_to cell ])
      | other -> other
    in
    L.term (TAddrOf lval) (pointer_to (Cil.typeOfTermLval lval))

let rec base t =
  match (Formula.bare t).term_node with
  | TBinOp ((PlusPI | MinusPI), pointer, _) | TAddrOf (TMem pointer, _) | TStartOf (TMem pointer, _) -> base pointer
  | TAddrOf (host, _) | TStartOf (host, _) -> address (host, TNoOffset)
  | Tat (inner, label) -> L.tat (base inner, label)
  | _ -> Formula.bare t

let is_based_on v t =
  let rec is_it t =
    match t.term_node with
    | Tat (inner, _) -> is_it inner
    | TLval (TVar { lv_origin = Some w; _ }, TNoOffset) | TAddrOf (TVar { lv_origin = Some w; _ }, _) -> w == v
    | _ -> false
  in
  is_it (base t)

let predicate ?only_if { binders; given; cells } =
  let given = given @ Option.fold ~none:[] ~some:(fun premise -> [ premise (base cells) ]) only_if in
  L.pforall (binders, L.pimplies (L.pands given, initialised cells))

let under premise claim = { claim with given = premise :: claim.given }

let within ~atom =
  let rec claims depth p =
    let inside = claims depth in
    match (atom p, p.pred_content, Compat.predicate_conditional p) with
    | (_ :: _ as found), _, _ -> List.map plain found
    | _, _, Some (test, yes, no) -> List.map (under test) (inside yes) @ List.map (under (L.pnot test)) (inside no)
    | _, Pand (a, b), _ -> inside a @ inside b
    | _, Pimplies (a, b), _ -> List.map (under a) (inside b)
    | _, Por (a, b), _ ->
      (* One alternative holds together with its own claims. Both may hold, so neither excuses the other by itself. *)
      let of_b = inside b in
      let b_suffices = L.pands (b :: List.map (fun claim -> predicate claim) of_b) in
      List.map (under (L.pnot b_suffices)) (inside a) @ List.map (under (L.pnot a)) of_b
    | _, Pforall (binders, body), _ -> List.map (fun c -> { c with binders = binders @ c.binders }) (inside body)
    | _, Papp (info, labels, args), _ when depth < 4 ->
      Option.fold ~none:[] ~some:(claims (depth + 1)) (Formula.unfold_predicate info labels args)
    | _ -> []
  in
  claims 0

let in_behaviors ~atom ~assumed clauses kf =
  let of_behavior b =
    let claims = List.concat_map (fun p -> within ~atom (Funcs.statement p)) (clauses b) in
    List.map (fun c -> { c with given = List.map assumed (List.map Funcs.statement b.b_assumes) @ c.given }) claims
  in
  List.concat_map of_behavior (Funcs.behaviors kf)

let in_requires ~atom = in_behaviors ~atom ~assumed:Fun.id (fun b -> b.b_requires)
let in_ensures ~atom = in_behaviors ~atom ~assumed:(fun p -> L.pold p) Funcs.on_return

let compared p =
  let rec cells t =
    match (Formula.bare t).term_node with
    | TLval (TResult _, TNoOffset) | TLval (TVar { lv_origin = None; _ }, _) -> []
    | TLval lval -> [ address lval ]
    | TUnOp (_, a) -> cells a
    | TBinOp (_, a, b) -> cells a @ cells b
    | _ -> []
  in
  match p.pred_content with Prel (_, a, b) -> cells a @ cells b | _ -> []

let made_valid p = match p.pred_content with Pvalid (_, t) | Pvalid_read (_, t) -> [ t ] | _ -> []

let first pointer count =
  let last = L.term (TBinOp (MinusA, count, L.tinteger 1)) Linteger in
  L.term (TBinOp (PlusPI, pointer, L.trange (Some (L.tinteger 0), Some last))) (L.make_set_type pointer.term_type)

let part_of =
  let offset : Parts.step -> term_offset = function
    | Member f -> TField (f, TNoOffset)
    | At i -> TIndex (L.tinteger i, TNoOffset)
  in
  List.fold_left (fun lval step -> L.addTermOffsetLval (offset step) lval)

let pointee pointer : Parts.step list -> term_lval = function
  | At 0 :: path -> part_of (TMem pointer, TNoOffset) path
  | At i :: path -> part_of (TMem (L.term (TBinOp (PlusPI, pointer, L.tinteger i)) pointer.term_type), TNoOffset) path
  | path -> part_of (TMem pointer, TNoOffset) path

let rec each ~in_union ~scalar lval =
  let inside = each ~in_union ~scalar in
  match Cil.typeOfTermLval lval with
  | Ctype typ -> (
      match Compat.shape typ with
      | Comp comp ->
        let members = List.map (fun f -> inside (part_of lval [ Member f ])) (Parts.members comp) in
        if comp.cstruct then L.pands members else in_union members
      | Array (_, size) ->
        let k = Cil_const.make_logic_var_quant "k" Linteger in
        let count = L.tinteger (Option.value (Parts.length size) ~default:0) in
        let in_range = L.pand (L.prel (Rle, L.tinteger 0, L.tvar k), L.prel (Rlt, L.tvar k, count)) in
        L.pforall ([ k ], L.pimplies (in_range, inside (L.addTermOffsetLval (TIndex (L.tvar k, TNoOffset)) lval)))
      | Int _ | Enum _ | Float _ | Ptr _ | Void | Fun _ | Opaque -> scalar (address lval))
  | _ -> scalar (address lval)

let whole = each ~in_union:L.pors ~scalar:initialised

(* WP loses the label of an [\at] around [\initialized]. *)
let still label =
  each ~in_union:L.pands ~scalar:(fun cell -> L.pimplies (L.pinitialized (label, cell), initialised cell))
