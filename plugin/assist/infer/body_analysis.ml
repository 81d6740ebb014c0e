type t = {
  assumed : Sym.t list;
  log : Run_log.t;
  returns : Route.route list;
  reads : Route.region list;
  writes : Route.region list;
  has_frame : bool;
  needs : Sym.t list;
  is_stuck : bool;
}

let outputs kf writes = C_types.leaves { root = Returned; path = [] } (Kernel_function.get_return_type kf) @ writes

let run (setting : Run_log.setting) assumed =
  let log = Run_log.create () in
  let returns = Execution.run { setting with log } assumed in
  let regions ~is_write =
    let is_shared (access : Run_log.access) =
      match access.region.loc.root with
      | Var { scope = Global; _ } | Target _ -> access.is_write = is_write
      | _ -> false
    in
    let with_facts (access : Run_log.access) = (access.reached.facts, access.region) in
    Bounds.cover ~allowed:Sym.is_initial assumed (List.rev_map with_facts (List.filter is_shared log.accesses))
  in
  let writes, extent = regions ~is_write:true and needs, is_stuck = Preconditions.derive ~assumed log.obligations in
  {
    assumed;
    log;
    returns;
    reads = fst (regions ~is_write:false);
    writes;
    has_frame = extent = `Whole;
    needs;
    is_stuck;
  }

let dead_arms { log; _ } =
  let is_live test = List.exists (fun (arm : Run_log.arm) -> arm.is_taken && arm.test = test) log.arms in
  let dead = List.filter (fun (arm : Run_log.arm) -> not (is_live arm.test)) log.arms in
  List.map (fun (arm : Run_log.arm) -> arm.facts) (Basics.unique_by (fun (arm : Run_log.arm) -> arm.test) dead)
