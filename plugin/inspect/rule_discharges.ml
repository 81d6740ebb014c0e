open Cil_types

let of_reads kf =
  let strict = Parts.is_own and owner = Funcs.name kf in
  let ruled (demand : Init_flow.demand) =
    let is_given (part : Parts.t) = not (strict part.root) in
    match demand.cause with
    | Read (Var v, offset) when v.vglob || ((v.vformal || v.vtemp) && offset == NoOffset && not v.vaddrof) -> None
    | Read _ when not (Init_guards.is_open ~strict demand) ->
      let text = Init_guards.text demand [] in
      let obligation = Obligation.make Initialisation demand.stmt text (Rule Definite_assignment) in
      let rule =
        if List.exists is_given demand.doubtful then "shown by each caller"
        else Obligation.rule_name Definite_assignment
      in
      Some (Clause.fact ~owner (Obligation.clause obligation), rule)
    | _ -> None
  in
  Basics.unique_by (fun ((fact : Clause.fact), _) -> fact.marker) (List.filter_map ruled (Init_calls.flow kf).demands)

let of_obligations kf ({ all; _ } : Obligations.t) =
  let ruled (it : Obligation.t) =
    match it.evidence with
    | Rule rule -> Some (Clause.fact ~owner:(Funcs.name kf) (Obligation.clause it), Obligation.rule_name rule)
    | Formula _ | Unstated | Refused _ -> None
  in
  List.filter_map ruled all

let of_subject (plan : Plan.t) (run : Run.t) : Wp_stage.subject -> _ = function
  | Function kf
    when Option.fold ~none:false ~some:(fun (wp : Plan.wp) -> wp.goals.rte) plan.wp
      && not (plan.from_entry || Funcs.is_generated kf) ->
    of_obligations kf (run.obligations kf) @ of_reads kf
  | Function _ | Lemma _ -> []
