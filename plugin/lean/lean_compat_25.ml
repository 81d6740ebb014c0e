let sequent_of (goal : Wp.Wpo.t) =
  match goal.po_formula with GoalAnnot vc -> Some (Wp.Wpo.GOAL.get_descr vc.goal) | GoalLemma _ -> None

let with_sequent (goal : Wp.Wpo.t) sequent =
  match goal.po_formula with
  | GoalAnnot vc -> { goal with po_formula = GoalAnnot { vc with goal = Wp.Wpo.GOAL.make sequent } }
  | GoalLemma _ -> invalid_arg "a lemma has no sequent"

let symbols_used_by = Why3.Decl.get_decl_syms
