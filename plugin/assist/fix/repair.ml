open Cil_types

type change =
  | Annotation of { owner : string; kind : Clause_kind.t; acsl : string; loop : int option }
  | Constant of string

type t = { changes : change list; closes : string list }

type bench = {
  kf : kernel_function;
  options : Plan.goals;
  settings : Solver.settings;
  earlier : Proof_result.t;
  has_time : unit -> bool;
}

let annotation kf ?loop kind acsl = Annotation { owner = Funcs.name kf; kind; acsl; loop }
let label position = Printf.sprintf "repair_%d" position

let apply_one position = function
  | Constant name ->
    Globals.Vars.iter (fun v _ -> if v.vname = name then Cil.update_var_type v (Assist_compat.as_const v.vtype))
  | Annotation { owner; kind; acsl; loop } -> (
      let kf = Funcs.find owner and clause : Entry.clause = { kind; acsl; name = None } and label = label position in
      match loop with
      | Some loop -> ignore (Injected_clauses.add_to_stmt kf (List.nth (Stmts.loops kf) (loop - 1)) ~label clause)
      | None -> ignore (Injected_clauses.add_to_contract kf ~label clause))

let apply = List.iteri apply_one

(* The ids of the wanted goals that are proved, and the clauses of those that are not. *)
let prove bench kf ~is_wanted =
  Proof.find_lemmas Advisor.advice ~shared:(Proof_cache.for_one_run ()) bench.options bench.settings kf;
  Aliasing.keep_in_memory (Aliasing.exposed_globals kf);
  let goals = List.filter is_wanted (Advisor.goals bench.options kf) in
  let evident, goals = List.partition Goals.holds_by_construction goals in
  let outcomes = Advisor.solve bench.settings (List.map (fun (goal : Goals.t) -> (goal.vc, infinity)) goals) in
  let proved, failed =
    List.partition (fun (_, (o : Attempts.outcome)) -> o.status = Valid) (List.combine goals outcomes)
  in
  ( List.map (fun (goal : Goals.t) -> goal.id) (evident @ List.map fst proved),
    List.map (fun ((goal : Goals.t), _) -> (goal.id, goal.clause.label)) failed )

type outcome = Works of t | Refuted of change list

let trial bench changes =
  let was_valid = Hashtbl.create 64 in
  List.iter
    (fun (goal : Proof_result.goal) -> Hashtbl.replace was_valid goal.id (Proof_result.is_valid goal))
    bench.earlier.goals;
  let run kf ~is_wanted () =
    apply changes;
    Model_extensions.refresh ();
    prove bench kf ~is_wanted
  in
  let owners =
    List.filter_map (function Annotation { owner; _ } -> Some (Funcs.find owner) | Constant _ -> None) changes
  in
  let of_function kf =
    (* More hypotheses take no proof away. Of a callee, only the new clauses are in question. *)
    let is_wanted (goal : Goals.t) =
      if kf == bench.kf then Hashtbl.find_opt was_valid goal.id <> Some true
      else Option.fold ~none:false ~some:(Basics.starts_with ~prefix:"repair_") goal.clause.label
    in
    Worker.compute (run kf ~is_wanted)
  in
  let results = List.map of_function (Basics.unique_by Kernel_function.get_id (bench.kf :: owners)) in
  let proved, failed = List.split (List.filter_map Result.to_option results) in
  let faults = List.filter (fun (id, _) -> not (Hashtbl.mem was_valid id)) (List.concat failed) in
  let is_refuted position _ = List.exists (fun (_, name) -> name = Some (label position)) faults in
  if List.exists Result.is_error results then Refuted []
  else if faults = [] then Works { changes; closes = List.filter (Hashtbl.mem was_valid) (List.concat proved) }
  else Refuted (List.filteri is_refuted changes)

let is_needed_anyway = function
  | Annotation { kind = Loop_variant | Loop_assigns | Assigns | Decreases | Requires; _ } -> true
  | _ -> false

let without removed = List.filter (fun change -> not (List.memq change removed))

let rec settle bench changes ~rounds =
  match if changes = [] then Refuted [] else trial bench changes with
  | Works repair -> Some repair
  | Refuted (_ :: _ as refuted) when rounds > 1 -> settle bench (without refuted changes) ~rounds:(rounds - 1)
  | Refuted _ -> None

let trim bench repair =
  let drop repair change =
    if is_needed_anyway change || List.length repair.changes = 1 || not (bench.has_time ()) then repair
    else
      match trial bench (without [ change ] repair.changes) with
      | Works smaller when List.length smaller.closes = List.length repair.closes -> smaller
      | _ -> repair
  in
  List.fold_left drop repair (List.rev repair.changes)

let attempt bench changes =
  let ends_a_loop = function Annotation { kind = Loop_variant | Decreases; _ } -> true | _ -> false in
  match settle bench changes ~rounds:3 with
  | Some repair when repair.closes <> [] || List.exists ends_a_loop repair.changes -> Some (trim bench repair)
  | _ -> None
