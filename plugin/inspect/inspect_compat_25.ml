let iter_state visit = Wp.Mstate.iter (function Mlval ((Mvar v, []), KValue) -> visit (Some v) | _ -> visit None)

let cause (vc : Wp.Wpo.t) =
  match vc.po_formula with GoalAnnot goal -> Option.map fst goal.effect | GoalLemma _ -> None
