let add task (tdecl : Why3.Theory.tdecl) =
  match tdecl.td_node with
  | Meta _ -> ( try Why3.Task.add_tdecl task tdecl with Why3.Decl.UnknownIdent _ -> task)
  | Decl _ | Use _ | Clone _ -> Why3.Task.add_tdecl task tdecl
