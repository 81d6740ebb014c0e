open Cil_types
module Ids = Set.Make (String)
module Sids = Set.Make (Int)

let each items f = List.concat_map f items
let fuel = 12_000

type survey = { broken : Ids.t; reached : Sids.t }

let survey ?(until = fun _ -> false) trials goals ~fuel =
  let broken = ref Ids.empty and reached = ref Sids.empty in
  let on_statement _ stmt = reached := Sids.add stmt.sid !reached
  and on_run (run : Run_state.t) =
    broken := Ids.union !broken (Ids.of_list (List.concat_map (Failing_input.goals_of goals) run.breaches));
    until !broken
  in
  Trial_runs.explore trials { Interpreter.heedless with on_statement } ~fuel ~on_run;
  { broken = !broken; reached = !reached }

let is_pointer typ =
  match Compat.shape typ with
  | Ptr target -> ( match Compat.shape target with Fun _ -> false | _ -> true)
  | _ -> false

(* The parameters, and what the code reads through them or from globals without an index. *)
let inputs kf =
  let rec is_input (host, offset) =
    let rec has_no_index = function NoOffset -> true | Field (_, rest) -> has_no_index rest | Index _ -> false in
    has_no_index offset
    &&
    match host with
    | Var v -> v.vformal || v.vglob
    | Mem { enode = Lval inner; _ } -> is_input inner
    | Mem _ -> false
  in
  List.map Cil.var (Kernel_function.get_formals kf) @ List.filter is_input (Walk.lvalues (Walk.body kf))
  |> List.map (fun lval -> (Show.lval lval, Cil.typeOfLval lval))
  |> Basics.unique_by fst

let about_memory ~pointers ~numbers =
  let range p n = Printf.sprintf "%s + (0 .. %s - 1)" p n and call = Printf.sprintf "%s(%s)" in
  let valid p =
    each (p :: List.map (range p) numbers) (fun set -> [ call "\\valid_read" set; call "\\valid" set ])
  in
  let apart p q =
    if p >= q then [] else (p ^ ", " ^ q) :: List.map (fun n -> range p n ^ ", " ^ range q n) numbers
  in
  each pointers valid
  @ List.map (call "valid_read_string") pointers
  @ List.map (call "\\separated") (each pointers (fun p -> each pointers (apart p)))

let about_numbers kf ~numbers =
  let constants =
    List.filter_map
      (fun e -> match e.enode with Const _ -> Cil.constFoldToInt e | _ -> None)
      (Walk.expressions (Walk.body kf))
    @ each
      (Walk.lvalues (Walk.body kf))
      (fun (host, _) ->
         match Compat.shape (Cil.typeOfLval (host, NoOffset)) with
         | Array (_, Some length) -> Option.to_list (Cil.constFoldToInt length)
         | _ -> [])
    |> List.filter (fun n -> Z.gt n Z.one)
    |> List.sort_uniq (fun a b -> Z.compare b a)
    |> Basics.take 4
  in
  let limits x = List.filter (( <> ) x) numbers @ List.map Z.to_string constants in
  let below x = each (limits x) (fun limit -> [ x ^ " <= " ^ limit; x ^ " < " ^ limit ]) in
  each numbers (fun x -> [ x ^ " != 0"; "0 <= " ^ x; "0 < " ^ x ])
  @ each numbers below
  @ each numbers (fun x -> List.map (( ^ ) "0 <= ") (below x))

(* A guard that speaks only of inputs is its own weakest precondition. *)
let own_words goals =
  List.filter_map
    (fun (goal : Proof_result.goal) -> if goal.clause.kind = Guard then Some goal.clause.text else None)
    goals

let guesses kf goals =
  let named test =
    Basics.take 5 (List.filter_map (fun (name, typ) -> if test typ then Some name else None) (inputs kf))
  in
  let pointers = named is_pointer and numbers = named Object_type.is_integer in
  let typed text =
    match (Acsl_parse.contract kf (Printf.sprintf "requires %s;" text)).spec_behavior with
    | [ { b_requires = [ p ]; _ } ] -> Some (text, p.ip_content.tp_statement)
    | _ | (exception Refusal.Refused _) -> None
  in
  let memory, others = List.partition (Basics.starts_with ~prefix:"\\valid") (own_words goals) in
  List.filter_map typed
    (Basics.unique_by Fun.id (others @ about_memory ~pointers ~numbers @ about_numbers kf ~numbers @ memory))

let find trials kf goals =
  let guesses = Basics.take 90 (guesses kf goals) and surveys = ref 0 in
  let under chosen = Trial_runs.requiring trials (List.map snd chosen) in
  let rec extend chosen (before : survey) =
    (* Going further may show more goals broken, so one that is mended is progress. *)
    let helps guess =
      incr surveys;
      let is_hopeless broken = Ids.subset before.broken broken and trials = under (chosen @ [ guess ]) in
      let is_good after = (not (is_hopeless after.broken)) && Sids.subset before.reached after.reached in
      if
        !surveys > 160 || List.memq guess chosen || is_hopeless (survey trials goals ~fuel ~until:is_hopeless).broken
      then None
      else
        let after = survey trials goals ~fuel:(4 * fuel) ~until:is_hopeless in
        if is_good after then Some (guess, after) else None
    in
    match if Ids.is_empty before.broken || List.length chosen >= 6 then None else List.find_map helps guesses with
    | Some (guess, after) -> extend (chosen @ [ guess ]) after
    | None -> (chosen, before)
  in
  let chosen, last = extend [] (survey trials goals ~fuel:(4 * fuel)) in
  let drop kept guess =
    let rest = List.filter (( != ) guess) kept in
    if rest <> [] && Ids.subset (survey (under rest) goals ~fuel:(4 * fuel)).broken last.broken then rest else kept
  in
  List.map fst (List.fold_left drop chosen chosen)
