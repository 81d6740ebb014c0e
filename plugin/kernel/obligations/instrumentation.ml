type guards = Own of Eva_guards.twin list | Left_by_eva of Eva_guards.twin list

type advice = {
  focus : for_callers:bool -> Cil_types.kernel_function -> Init_facts.focus option;
  probes : Cil_types.kernel_function -> Probes.t list;
  cells : Cil_types.kernel_function -> Cil_types.term list;
  globals : Cil_types.kernel_function -> Visible_globals.choice;
}

let apply advice (options : Plan.goals) guards purpose kf =
  let has_own, is_after_eva, twins =
    match guards with Own twins -> (options.rte, false, twins) | Left_by_eva twins -> (false, true, twins)
  in
  let copies = if has_own || is_after_eva then Normal_form.apply kf else [] in
  let add_obligations kf = Obligations.install kf (Obligations.of_function { kf; is_bytewise = is_after_eva }) in
  let passes =
    [
      (options.smoke && not (Funcs.is_generated kf), Probes.add ~propose:advice.probes);
      (is_after_eva, Eva_guards.withhold_ranges);
      (* Before any pass that changes the code. *)
      (has_own, Initialisation.add ~focus:advice.focus purpose);
      (true, Model_extensions.type_accesses ~guarded:has_own);
      (true, Bit_fields.bound_reads);
      (has_own, Guards.add);
      (* After Frama-C's guards, which must not see their witnesses. *)
      (has_own || is_after_eva, add_obligations);
      (true, fun kf -> List.iter (Eva_guards.add_twin kf ~copies) twins);
      (* After the guards, which must not see the arithmetic that it adds. *)
      (true, Bit_fields.wrap_writes);
      (true, Model_extensions.forget_overlaps);
      (true, Cell_ranges.add ~choose:advice.cells);
      (true, No_return.require);
      (true, Growing_frames.clamp);
      (true, Loop_variants.restate);
      (true, Model_extensions.type_allocations);
      (true, Outcomes.require_return);
      (* Last: these rewrite every formula that the others add. *)
      (true, Float_guards.restate);
      (true, Model_extensions.model_heap);
      (true, Separation.restate);
    ]
  in
  List.iter (fun (applies, pass) -> if applies then pass kf) passes;
  Stmts.forget_automata ()
