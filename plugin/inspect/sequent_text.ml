module F = Wp.Lang.F

type fact = { origin : string; terms : F.term list; is_guard : bool; mutable distance : int; mutable shown : bool }
type hypothesis = Fact of fact | Cases of (string Lazy.t * hypothesis list) list

let origin (step : Wp.Conditions.step) =
  match (List.map Clause.describe step.deps, step.descr) with
  | { kind = Loop_invariant; _ } :: _, _ -> "invariant"
  | _, Some descr when Basics.starts_with ~prefix:"Call '" descr ->
    "call " ^ List.nth (String.split_on_char '\'' descr) 1
  | clause :: _, _ -> Clause_kind.name clause.kind
  | [], Some "Pre-condition" -> "requires"
  | [], Some ("Then" | "Else") -> "branch"
  | _ -> ""

let rec hypotheses env sequence =
  let of_step (step : Wp.Conditions.step) =
    match step.condition with
    | Have p | When p | Core p | Init p -> (
        match (Goal_terms.facts (F.e_prop p), origin step) with
        | [], _ -> []
        | terms, origin -> [ Fact { origin; terms; is_guard = origin = "guard"; distance = max_int; shown = true } ])
    | Branch (p, yes, no) ->
      let test p = lazy ("if " ^ Goal_terms.show env ~size:30 (F.e_prop p)) and yes = hypotheses env yes in
      [ Cases [ (test p, yes); (test (F.p_not p), hypotheses env no) ] ]
    | Either cases ->
      let case i steps = (lazy (Printf.sprintf "case %d of %d" (i + 1) (List.length cases)), hypotheses env steps) in
      [ Cases (List.mapi case cases) ]
    | _ -> []
  in
  List.concat_map of_step (Wp.Conditions.list sequence)

let rec all_facts hypotheses =
  List.concat_map
    (function Fact fact -> [ fact ] | Cases cases -> List.concat_map (fun (_, inner) -> all_facts inner) cases)
    hypotheses

(* A fact's distance counts the facts through which it shares a variable with the conclusion. *)
let rec measure distance known facts =
  let variables fact = List.fold_left (fun all term -> F.Vars.union all (F.vars term)) F.Vars.empty fact.terms in
  match List.partition (fun fact -> F.Vars.intersect known (variables fact)) facts with
  | [], _ -> ()
  | near, far ->
    List.iter (fun fact -> fact.distance <- distance) near;
    measure (distance + 1) (List.fold_left (fun all fact -> F.Vars.union all (variables fact)) known near) far

let rec lines env ~size indent hypotheses =
  let of_case (head, inner) =
    match lines env ~size (indent ^ " ") inner with [] -> [] | inner -> (indent ^ Lazy.force head ^ ":") :: inner
  in
  let of_hypothesis = function
    | Fact { shown = false; _ } -> []
    | Fact { origin; terms; _ } ->
      [ indent ^ (if origin = "" then "" else origin ^ ": ") ^ Goal_terms.show env ~size (F.e_and terms) ]
    | Cases cases -> List.concat_map of_case cases
  in
  List.concat_map of_hypothesis hypotheses

let render ~owner ~cause ~bytes ((sequence, goal) as sequent) =
  let env = Goal_terms.create ~owner sequent and size = bytes / 12 in
  let conclusion = Goal_terms.show env ~size (F.e_prop goal) and hypotheses = hypotheses env sequence in
  let latest_first = List.rev (all_facts hypotheses) in
  measure 0 (F.varsp goal) latest_first;
  let ranked = List.stable_sort (fun a b -> compare (a.is_guard, a.distance) (b.is_guard, b.distance)) latest_first in
  let text count =
    List.iteri (fun i fact -> fact.shown <- i < count) ranked;
    let assumed = match lines env ~size " " hypotheses with [] -> [] | assumed -> "Assume" :: assumed in
    let text = String.concat "\n" (assumed @ (("Prove " ^ conclusion) :: cause)) in
    String.concat "\nwhere " (text :: Goal_terms.legend env text)
  in
  let rec most fits too_many =
    let middle = (fits + too_many) / 2 in
    if middle = fits then fits
    else if String.length (text middle) <= bytes then most middle too_many
    else most fits middle
  in
  let total = List.length ranked in
  let count = most 0 (total + 1) in
  [
    ("sequent", Wire.string (text count));
    ("hypotheses_omitted", if count < total then Wire.int (total - count) else `Null);
  ]

let describe ~bytes vc =
  let about stmt =
    let text = Plain_c.stmt stmt in
    Printf.sprintf "for line %d: %s"
      (Compat.line_of_loc (Stmts.loc stmt))
      (if String.length text > 60 then Str.string_before text 60 ^ "..." else text)
  in
  let cause = List.map about (Option.to_list (Inspect_compat.cause vc)) in
  let is_recursive kf = List.memq kf (Calls.callees kf) in
  let owner =
    match Wp.Wpo.get_index vc with Function (kf, _) when not (is_recursive kf) -> Some (Funcs.name kf) | _ -> None
  in
  Wp.WpContext.on_context (Wp.Wpo.get_context vc) (fun () -> render ~owner ~cause ~bytes (snd (Wp.Wpo.compute vc))) ()
