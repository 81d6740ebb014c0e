let iter_state visit = Wp.Mstate.iter (function Mlval (Mvar v, []) -> visit (Some v) | _ -> visit None)
let cause (vc : Wp.Wpo.t) = Option.map fst vc.po_formula.source
