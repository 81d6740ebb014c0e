let apply (options : Plan.goals) ?twins kf =
  let passes =
    [
      (options.smoke && not (Funcs.is_generated kf), Contract_probes.add);
      (* Before any pass that changes the code. *)
      (options.rte, Initialisation.add);
      (true, Registers.grant);
      (true, Literal_arguments.describe);
      (true, Byte_calls.specialise ~guarded:options.rte);
      (true, Bit_fields.bound_reads);
      (options.rte, Guards.add);
      (options.rte, Pointer_guards.add);
      (Option.is_some twins && not options.rte, Pointer_guards.add_member_bounds);
      (true, fun kf -> Option.iter (List.iter (Guards.add_twin kf)) twins);
      (* After the guards, which must not see the arithmetic that it adds. *)
      (true, Bit_fields.wrap_writes);
      (true, Sequencing.guard_stores);
      (true, Unions.forget_overlaps);
      (true, No_return.require);
      (true, Growing_frames.clamp);
      (true, Heap_model.choose_contracts);
      (true, Outcomes.require_return);
      (* Last: these rewrite every formula that the others add. *)
      (true, Float_guards.restate);
      (true, Heap_model.apply);
    ]
  in
  List.iter (fun (applies, pass) -> if applies then pass kf) passes;
  Stmts.forget_automata ()
