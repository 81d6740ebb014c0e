let sequent_of (goal : Wp.Wpo.t) = Some (Wp.Wpo.GOAL.get_descr goal.po_formula.goal)

let with_sequent (goal : Wp.Wpo.t) sequent =
  { goal with po_formula = { goal.po_formula with goal = Wp.Wpo.GOAL.make sequent } }

let symbols_used_by = Why3.Decl.get_used_syms_decl
