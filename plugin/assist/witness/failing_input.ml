type t = {
  inputs : (string * string) list;
  values : (string * string) list;
  remark : string option;
  also_breaks : string list;
}

let prepare (options : Plan.goals) kf = if options.rte then Guards.add kf

let goals_of goals ({ owner; broken; _ } : Interpreter.breach) =
  let is_broken : Proof_result.goal -> bool =
    match broken with
    | Clause (clause, phase) ->
      let marker = Clause.marker ~owner:(Funcs.name owner) clause in
      fun goal -> goal.clause.marker = marker && (goal.phase = phase || goal.phase = None)
    | Fault (stmt, alarm) ->
      let is_there (goal : Proof_result.goal) =
        goal.clause.alarm = Some alarm && goal.clause.stmt_id = Stmts.id stmt
      in
      (* Of several, it is not known which failed. *)
      if List.length (List.filter is_there goals) = 1 then is_there else fun _ -> false
  in
  List.filter_map (fun (goal : Proof_result.goal) -> if is_broken goal then Some goal.id else None) goals

let of_model model =
  let add choices (name, text) =
    match Z.of_string text with n -> Given_inputs.Paths.add name n choices | exception Invalid_argument _ -> choices
  in
  List.fold_left add Given_inputs.Paths.empty model

let remark kf (goal : Proof_result.goal) =
  let is_bool typ = Datum.integer_kind typ = Some IBool in
  let converted (stmt : Cil_types.stmt) =
    match stmt.skind with
    | Instr (Set ((Var { vname = "__retres"; _ }, NoOffset), e, _)) | Return (Some e, _) -> (
        match (Cil.stripCasts e).enode with
        | BinOp (Ne, value, zero, _) when Cil.isZero zero && not (is_bool (Cil.typeOf value)) -> Some (Show.exp value)
        | _ -> None)
    | _ -> None
  in
  let is_compared =
    List.exists (fun part -> Basics.contains ~part goal.clause.text) [ "\\result == "; "== \\result" ]
  in
  if not (is_compared && is_bool (Kernel_function.get_return_type kf)) then None
  else
    List.find_map converted (Funcs.statements kf)
    |> Option.map (Printf.sprintf "`return %s` is converted to bool, so the result is only 0 or 1.")

let search trials kf goals ~models ~fuel =
  let breaches = ref [] and found = Hashtbl.create 4 in
  let on_breach breach =
    let add id = if not (List.mem_assoc id !breaches) then breaches := (id, breach) :: !breaches in
    List.iter add (goals_of goals breach)
  in
  let watch = { Interpreter.heedless with on_breach } in
  let replay choices =
    breaches := [];
    Trial_runs.replay trials watch choices
  in
  (* A run that goes on to break the contract, or to a runtime error, shows more than one that breaks an invariant. *)
  let is_plain_to_see id =
    List.exists
      (fun (goal : Proof_result.goal) -> goal.id = id && goal.phase = None && goal.clause.kind <> Loop_assigns)
      goals
  in
  let shows_much () = List.exists (fun (id, _) -> is_plain_to_see id) !breaches in
  let on_run inputs =
    let keep (id, _) =
      match Hashtbl.find_opt found id with
      | Some (_, true) -> ()
      | Some (_, false) when not (shows_much ()) -> ()
      | _ -> Hashtbl.replace found id (inputs, shows_much ())
    in
    List.iter keep !breaches;
    breaches := [];
    Hashtbl.length found = List.length goals
  in
  let try_model model =
    let numbers = of_model model in
    let fit (slot : Given_inputs.slot) =
      Option.map
        (fun c -> (slot.path, c))
        (Option.bind (Given_inputs.Paths.find_opt slot.path numbers) (Input_draws.fitting slot))
    in
    let preset = List.filter_map fit (Trial_runs.parameters trials) in
    Option.iter (fun inputs -> ignore (on_run inputs)) (replay (Given_inputs.Paths.of_seq (List.to_seq preset)))
  in
  List.iter try_model models;
  Trial_runs.explore trials watch ~fuel ~on_run;
  let confirm (goal : Proof_result.goal) (inputs, showed_much) =
    let test choices =
      Option.bind (replay choices) (fun inputs ->
          if List.mem_assoc goal.id !breaches && (shows_much () || not showed_much) then Some inputs else None)
    in
    let describe inputs =
      let breach : Interpreter.breach = List.assoc goal.id !breaches in
      let shown (name, datum) = Option.map (fun text -> (Lazy.force name, text)) (Input_text.value datum) in
      let inputs = Input_text.assignments kf inputs in
      let is_news (name, text) = name <> text && not (List.mem (name, text) inputs) in
      let values = Basics.take 8 (List.filter is_news (Basics.unique_by fst (List.filter_map shown breach.values))) in
      let also_breaks = List.filter (( <> ) goal.id) (List.rev_map fst !breaches) in
      (goal.id, { inputs; values; remark = remark kf goal; also_breaks })
    in
    Option.map describe (test (Given_inputs.choices (Trial_runs.shrink trials inputs ~test)))
  in
  List.filter_map (fun (goal : Proof_result.goal) -> Option.bind (Hashtbl.find_opt found goal.id) (confirm goal)) goals
