let steps_in ~seconds (prover : Why3_bridge.prover) =
  let per_second = match prover.name with "Z3" -> 2_000_000. | "CVC4" | "CVC5" -> 200_000. | _ -> 20_000. in
  max 1 (int_of_float (seconds *. per_second))
