type guards = Own of Guards.twin list | Left_by_eva of Guards.twin list

let apply (options : Plan.goals) guards purpose kf =
  let has_own, is_after_eva, twins =
    match guards with Own twins -> (options.rte, false, twins) | Left_by_eva twins -> (false, true, twins)
  in
  let copies = if has_own || is_after_eva then Normal_form.apply kf else [] in
  let add_obligations kf = Obligations.install kf (Obligations.of_function { kf; is_bytewise = is_after_eva }) in
  let passes =
    [
      (options.smoke && not (Funcs.is_generated kf), Probes.add);
      (is_after_eva, Member_bounds.withhold_ranges);
      (* Before any pass that changes the code. *)
      (has_own, Initialisation.add purpose);
      (true, Registers.grant);
      (true, Literal_arguments.describe);
      (true, Byte_calls.specialise ~guarded:has_own);
      (true, Bit_fields.bound_reads);
      (has_own, Guards.add);
      (* After Frama-C's guards, which must not see their witnesses. *)
      (has_own || is_after_eva, add_obligations);
      (true, fun kf -> List.iter (Guards.add_twin kf ~copies) twins);
      (* After the guards, which must not see the arithmetic that it adds. *)
      (true, Bit_fields.wrap_writes);
      (true, Unions.forget_overlaps);
      (true, No_return.require);
      (true, Growing_frames.clamp);
      (true, Heap_model.choose_contracts);
      (true, Outcomes.require_return);
      (* Last: these rewrite every formula that the others add. *)
      (true, Float_guards.restate);
      (true, Heap_model.apply);
      (true, Separation.restate);
    ]
  in
  List.iter (fun (applies, pass) -> if applies then pass kf) passes;
  Stmts.forget_automata ()
