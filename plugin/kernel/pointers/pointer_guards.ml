type choice = All | Member_bounds

let add choice kf =
  let has_pointer e = Pointer_terms.holds_pointer (Cil.typeOf e) in
  if List.exists has_pointer (Walk.evaluated (Walk.body kf)) then (
    let flow = Pointer_flow.of_function kf and steady = Steady.of_function kf and witness = Witness.start kf in
    if choice = All then (
      Pointer_comparisons.add kf flow;
      Escapes.add kf flow steady;
      Constant_writes.add kf flow);
    Member_bounds.add kf flow steady witness;
    Witness.install witness)
