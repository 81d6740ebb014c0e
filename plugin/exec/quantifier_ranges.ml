open Cil_types

let rec premises body =
  match body.pred_content with
  | Pimplies (hypothesis, rest) -> Formula.conjuncts hypothesis @ premises rest
  | Pforall (_, rest) -> premises rest
  | _ -> []

(* Each [(a, gap, b)] says that [a + gap <= b]. *)
let orderings p =
  match p.pred_content with
  | Prel (Rlt, a, b) | Prel (Rgt, b, a) -> [ (a, Z.one, b) ]
  | Prel (Rle, a, b) | Prel (Rge, b, a) -> [ (a, Z.zero, b) ]
  | Prel (Req, a, b) -> [ (a, Z.zero, b); (b, Z.zero, a) ]
  | _ -> []

let rec variable t =
  match (t.term_node, t.term_type, Compat.cast_operand t) with
  | TLval (TVar ({ lv_origin = None; _ } as v), TNoOffset), _, _ -> Some v
  | _, Linteger, Some inner -> variable inner
  | _ -> None

let tightest pick = function [] -> None | first :: rest -> Some (List.fold_left pick first rest)

(* How far to look where nothing bounds the variable. *)
let reach = Z.of_int 8

let find ~evaluate ~free hypotheses v =
  let facts = List.concat_map orderings hypotheses in
  let rec bounds ~upper ~seen v =
    let of_fact (a, gap, b) =
      let near, far, gap = if upper then (a, b, Z.neg gap) else (b, a, gap) in
      let is_among variables t = Option.fold ~none:false ~some:(fun it -> List.memq it variables) (variable t) in
      if not (is_among [ v ] near) then []
      else
        List.map
          (fun (bound, is_known) -> (Number.add bound (Number.of_z gap), is_known))
          (match (variable far, if is_among free far then None else evaluate far) with
           | _, Some bound -> [ bound ]
           | Some other, None when not (List.memq other seen) -> bounds ~upper ~seen:(other :: seen) other
           | _ -> [])
    in
    List.concat_map of_fact facts
  in
  let limit pick =
    match v.lv_type with
    | Linteger -> []
    | Ctype typ when Object_type.is_integer typ -> [ (Number.of_z (pick (Object_type.range typ)), Number.one) ]
    | _ -> raise (Datum.Unsupported "a quantifier over other things than integers")
  in
  let lower = limit fst @ bounds ~upper:false ~seen:[ v ] v
  and upper = limit snd @ bounds ~upper:true ~seen:[ v ] v in
  let least = tightest Z.max (List.map (fun (bound, _) -> Number.low bound) lower)
  and most = tightest Z.min (List.map (fun (bound, _) -> Number.high bound) upper) in
  let is_symbolic = List.exists (fun (bound, _) -> Option.is_none (Number.constant bound)) (lower @ upper) in
  let first, last =
    match (least, most) with
    | Some least, Some most when Z.leq (Z.sub most least) (Z.of_int (if is_symbolic then 256 else 65536)) ->
      (least, most)
    | _ ->
      let clamp pick bound n = Option.fold ~none:n ~some:(pick n) bound in
      let centre = clamp Z.min most (clamp Z.max least Z.zero) in
      (clamp Z.max least (Z.sub centre reach), clamp Z.min most (Z.add centre reach))
  in
  let some holds bounds =
    Number.any (List.map (fun (bound, is_known) -> Number.both is_known (holds bound)) bounds)
  in
  let is_above = some (Number.at_most (Number.of_z first)) lower in
  (first, last, Number.both is_above (some (fun bound -> Number.at_most bound (Number.of_z last)) upper))
