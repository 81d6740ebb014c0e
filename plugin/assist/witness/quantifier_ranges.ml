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
      if not (Option.fold ~none:false ~some:(( == ) v) (variable near)) then []
      else
        let is_free other = List.memq other free in
        List.map (Z.add gap)
          (match
             (variable far, if Option.fold ~none:false ~some:is_free (variable far) then None else evaluate far)
           with
           | _, Some n -> [ n ]
           | Some other, None when not (List.memq other seen) -> bounds ~upper ~seen:(other :: seen) other
           | _ -> [])
    in
    List.concat_map of_fact facts
  in
  let limits =
    match v.lv_type with
    | Linteger -> []
    | Ctype typ when Datum.integer_kind typ <> None -> [ Datum.limits (Option.get (Datum.integer_kind typ)) ]
    | _ -> raise Datum.Unsupported
  in
  let least = tightest Z.max (List.map fst limits @ bounds ~upper:false ~seen:[ v ] v)
  and most = tightest Z.min (List.map snd limits @ bounds ~upper:true ~seen:[ v ] v) in
  match (least, most) with
  | Some least, Some most when Z.leq (Z.sub most least) (Z.of_int 65536) -> (least, most, true)
  | _ ->
    let clamp pick bound n = Option.fold ~none:n ~some:(pick n) bound in
    let centre = clamp Z.min most (clamp Z.max least Z.zero) in
    (clamp Z.max least (Z.sub centre reach), clamp Z.min most (Z.add centre reach), false)
