let formulas ({ all; witness } : Obligations.t) =
  let formula (it : Obligation.t) =
    match it.evidence with Formula p -> Some (Stmts.key it.stmt ^ it.text ^ Show.predicate p) | _ -> None
  in
  List.filter_map formula all @ Witness.describe witness

let of_function (run : Run.t) kf =
  (run.fingerprint kf :: List.map Funcs.name (Scope.group_of run.scope kf))
  @ List.map (fun callee -> "exits " ^ Funcs.name callee) (Outcomes.callees_that_exit kf)
  @ string_of_bool (Kernel.LibEntry.get ())
    :: Kernel.MainFunction.get ()
    :: List.map (fun v -> v.Cil_types.vname) (Aliasing.exposed_globals kf)
  @ (if Features.in_program Casts then "casts" :: Pointer_casts.describe kf @ Unions.describe kf else [])
  @ formulas (run.obligations kf)
  @ List.map Init_digests.digest (Calls.callees kf)
  @ List.map run.fingerprint (run.advice.helpers kf)
