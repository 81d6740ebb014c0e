open Cil_types

let seconds = 40.

type item =
  | Clause of { kind : Clause_kind.t; acsl : string; loop : int option }
  | Gap of { what : string; reason : string; loop : int option }

type question = {
  entries : string list;
  whole_program : bool;
  entry_frames : bool;
  draft_contract : bool;
  lib_entry : bool option;
}

let place kf (body : Body_analysis.t) ~is_contract : Sym_print.place =
  let is_unchanged loc sort =
    let family = Route.family { loc; sort } in
    let may_change ({ region; is_write; _ } : Run_log.access) =
      let separates = function
        | Sym.Apart (a, b) -> List.sort compare [ a.root; b.root ] = List.sort compare [ loc.root; region.loc.root ]
        | _ -> false
      in
      is_write
      && (Route.family region = family
          || (Preconditions.may_overlap region family && not (List.exists separates body.assumed)))
    in
    not (List.exists may_change body.log.accesses)
  in
  let definition = Kernel_function.get_definition kf in
  let names =
    List.map
      (fun v -> v.vorig_name)
      (definition.sformals @ (if is_contract then [] else definition.slocals) @ (Uses.of_functions [ kf ]).variables)
  in
  let is_array root =
    List.exists
      (fun (access : Run_log.access) ->
         access.region.loc.root = root && Basics.take 1 (Sym.indices access.region.loc) <> [ Sym.int 0 ])
      body.log.accesses
  in
  { is_contract; is_unchanged; is_array; is_taken = (fun name -> List.mem name names) }

(* WP gives a range of whole structures to the provers as one block, and a range of one member by quantifiers. *)
let rec with_whole_cells locs =
  let whole (loc : Sym.loc) =
    match List.rev loc.path with
    | Field _ :: outer when List.exists (function Sym.Index (Range _, _) -> true | _ -> false) outer -> (
        let cell = { loc with path = List.rev outer } in
        let is_listed f = List.mem (Sym.extend cell [ Field f.fname ]) locs in
        match Option.map Compat.shape (C_types.of_loc cell) with
        | Some (Comp { cfields = Some fields; _ }) when List.for_all is_listed fields -> cell
        | _ -> loc)
    | _ -> loc
  in
  let joined = Sym.distinct (List.map whole locs) in
  if joined = locs then locs else with_whole_cells joined

let frame (place : Sym_print.place) regions =
  let written ({ loc; sort } : Route.region) = if sort = Flag then None else Some loc in
  let texts = List.map (Sym_print.location place) (with_whole_cells (List.filter_map written regions)) in
  if List.mem None texts then None
  else Some (if texts = [] then "\\nothing" else String.concat ", " (Sym.distinct (List.filter_map Fun.id texts)))

let clause_or_gap ?loop kind text ~reason =
  match text with
  | Some acsl -> [ Clause { kind; acsl; loop } ]
  | None -> [ Gap { what = Clause_kind.name kind; reason; loop } ]

let loop_items ~again kf (body : Body_analysis.t) position stmt =
  let loop = position + 1 and place = place kf body ~is_contract:false and written = Written_spec.loop_clauses stmt in
  match List.find_opt (fun (found : Run_log.loop) -> found.stmt == stmt) body.log.loops with
  | _ when (not again) && written.has_invariant && written.has_assigns && written.has_variant -> []
  | None ->
    [
      Gap
        {
          what = "loop_invariant";
          reason = "no input that the precondition allows reaches this loop";
          loop = Some loop;
        };
    ]
  | Some found ->
    List.map
      (fun acsl -> Clause { kind = Loop_invariant; acsl; loop = Some loop })
      (Sym_print.clauses place found.invariants)
    @ (if written.has_assigns then []
       else
         clause_or_gap ~loop Loop_assigns
           (Option.bind found.assigns (frame place))
           ~reason:"no bound was found on the cells that the loop writes")
    @
    if written.has_variant then []
    else
      clause_or_gap ~loop Loop_variant
        (Option.bind found.variant (Sym_print.term place))
        ~reason:"no quantity was found that falls on each turn"

let items ?(again = false) ~wants_frame ({ kf; is_helper; outcome } : Inference.finding) =
  match outcome with
  | Error reason ->
    if is_helper || wants_frame || Stmts.loops kf <> [] then
      [ Gap { what = (if is_helper then "contract" else "annotations"); reason; loop = None } ]
    else []
  | Ok { body; contract; decreases } ->
    let after = place kf body ~is_contract:true in
    let before = { after with is_unchanged = (fun _ _ -> true) } in
    let clauses kind place formulas =
      if is_helper then List.map (fun acsl -> Clause { kind; acsl; loop = None }) (Sym_print.clauses place formulas)
      else []
    in
    let is_recursive = List.exists (fun callee -> List.memq kf (Calls.closure [ callee ])) (Calls.callees kf) in
    clauses Requires before contract.requires
    @ (if is_recursive && (Compat.written_spec kf).spec_variant = None then
         clause_or_gap Decreases
           (Option.bind decreases (Sym_print.term before))
           ~reason:"no quantity was found that falls at each recursive call"
       else [])
    @ (if (wants_frame || is_recursive) && not (Funcs.has_assigns kf) then
         clause_or_gap Assigns
           (Option.bind contract.assigns (frame before))
           ~reason:"no bound was found on the cells that the function writes"
       else [])
    @ clauses Ensures after contract.ensures
    @ List.concat (List.mapi (loop_items ~again kf body) (Stmts.loops kf))

(* The functions that nothing else calls; in a cycle, those with a contract. *)
let roots () =
  let all = Funcs.user_code () in
  let is_root group =
    not
      (List.exists
         (fun kf ->
            (not (List.memq kf group)) && List.exists (fun callee -> List.memq callee group) (Calls.callees kf))
         all)
  in
  let heads group = match List.filter Written_spec.has_contract group with [] -> group | contracted -> contracted in
  List.concat_map heads (List.filter is_root (Calls.groups all))

let infer question =
  List.iter (Calls.make_direct ~guess:Likely_targets.of_pointer) (Funcs.user_code ());
  let named = List.map Funcs.find question.entries in
  let refuse kf =
    Refusal.refuse "`lib_entry` cannot be false: %s is also called, when the globals may have changed" (Funcs.name kf)
  in
  if question.lib_entry = Some false then List.iter refuse (List.filter Entry_state.is_called named);
  let tops = Basics.unique_by Kernel_function.get_id (named @ if question.whole_program then roots () else []) in
  (* No caller could be held to a precondition of main. *)
  let is_drafted kf = question.draft_contract && Funcs.name kf <> "main" && not (Written_spec.has_contract kf) in
  let drafted, entries = List.partition is_drafted tops in
  let starts_program kf =
    match question.lib_entry with Some unknown -> not unknown | None -> Funcs.name kf = "main"
  in
  let asked : Inference.question = { entries; drafted; starts_program; skipped = (fun _ -> false); restated = [] } in
  let findings = Oracle.with_prover ~seconds (fun () -> Inference.run asked) in
  let of_finding (finding : Inference.finding) =
    let wants_frame = question.entry_frames || not (List.memq finding.kf entries) in
    List.map (fun item -> (finding.kf, item)) (items ~wants_frame finding)
  in
  List.concat_map of_finding findings

let lacking kf ~restated ~seconds ~starts_program =
  let skipped other = other != kf && Written_spec.has_contract other && not (List.memq other restated) in
  let starts_program _ = starts_program in
  let asked : Inference.question = { entries = [ kf ]; drafted = []; starts_program; skipped; restated } in
  let of_finding (finding : Inference.finding) =
    List.map
      (fun item -> (finding.kf, item))
      (match finding.outcome with
       | Ok { body; contract; _ } when List.memq finding.kf restated ->
         Sym_print.clauses (place finding.kf body ~is_contract:true) contract.ensures
         |> List.map (fun acsl -> Clause { kind = Ensures; acsl; loop = None })
       | _ -> items ~again:true ~wants_frame:(finding.kf != kf) finding)
  in
  List.concat_map of_finding (Oracle.with_prover ~seconds (fun () -> Inference.run asked))
