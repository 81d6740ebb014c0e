module Names = Set.Make (String)

type t = Everything | Part of { index : int; names : Names.t; assumed : Names.t }

let of_lemma name = "lemma " ^ name

(* The heaviest first, each to the shard that has least. *)
let divide ~index ~count work =
  let loads = Array.make count 0 in
  let give names (weight, name) =
    let lightest = ref 0 in
    Array.iteri (fun shard load -> if load < loads.(!lightest) then lightest := shard) loads;
    loads.(!lightest) <- loads.(!lightest) + weight;
    if !lightest = index - 1 then Names.add name names else names
  in
  List.fold_left give Names.empty (List.sort (fun a b -> compare b a) work)

let of_plan (plan : Plan.t) functions =
  match plan.shard with
  | None -> Everything
  | Some (index, count) ->
    let of_function kf = (10 + List.length (Funcs.statements kf), Funcs.name kf) in
    let lemmas = List.map (fun lemma -> (20, of_lemma (Goals.lemma_name lemma))) (Goals.lemmas ()) in
    (* One run of Eva, whose tuning depends on time, decides what is left to prove. *)
    let count = if plan.from_entry then 1 else count in
    let names = divide ~index ~count (List.map of_function functions @ lemmas) in
    let own = List.filter (fun kf -> Names.mem (Funcs.name kf) names) functions in
    let has_contract kf = not (Cil.is_empty_funspec (Compat.written_spec kf)) in
    let assumed = List.map Funcs.name (List.filter has_contract (Calls.closure own)) @ List.map snd lemmas in
    let assumed = Names.of_list (if plan.gate = Gate && not (Names.is_empty names) then assumed else []) in
    Part { index; names; assumed }

let has share name = match share with Everything -> true | Part { names; _ } -> Names.mem name names

let proves share name =
  match share with Everything -> true | Part { names; assumed; _ } -> Names.mem name names || Names.mem name assumed

let names = function Everything -> None | Part { names; _ } -> Some (Names.elements names)
let has_the_rest = function Everything -> true | Part { index; _ } -> index = 1
