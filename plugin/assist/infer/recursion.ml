open Sym

type member = { setting : Run_log.setting; assumed : Sym.t list }
type outcome = { body : Body_analysis.t; contract : Written_spec.contract; decreases : Sym.t option }

let each items f = List.concat_map f items
let is_written member = Written_spec.has_contract member.setting.kf
let is_member members kf = List.exists (fun member -> member.setting.kf == kf) members

let inner_calls members (body : Body_analysis.t) =
  List.filter (fun (site : Run_log.site) -> is_member members site.callee) body.log.sites

let run members (contracts : Written_spec.contract list) =
  let known = List.map2 (fun member contract -> (member.setting.kf, contract)) members contracts in
  let run_one member (contract : Written_spec.contract) =
    let contract_of kf =
      match List.assq_opt kf known with Some found -> found | None -> member.setting.contract_of kf
    in
    Body_analysis.run { member.setting with contract_of } contract.requires
  in
  List.map2 run_one members contracts

let update members f contracts bodies =
  List.map2 (fun member (contract, body) -> f member contract body) members (List.combine contracts bodies)

(* Each level reaches one more cell, so an array is taken whole, as far as it is valid. *)
let whole_arrays member regions =
  let ranges root =
    List.filter_map
      (function
        | Valid (_, { root = other; path = [ Index ((Range _ as range), _) ] }) when other = root -> Some range
        | _ -> None)
      member.assumed
  in
  let widen (region : Route.region) =
    let step position = function
      | Index (_, Some length) -> Index (Range (int 0, Num (Z.pred length)), Some length)
      | Index (i, None) when position = 0 ->
        Index ((match ranges region.loc.root with range :: _ -> range | [] -> i), None)
      | other -> other
    in
    { region with loc = { region.loc with path = List.mapi step region.loc.path } }
  in
  distinct (List.map widen regions)

let with_frames members contracts =
  let widen member (contract : Written_spec.contract) (body : Body_analysis.t) =
    if is_written member && Funcs.has_assigns member.setting.kf then contract
    else { contract with assigns = Some (whole_arrays member body.writes); reads = whole_arrays member body.reads }
  in
  List.fold_left (fun contracts _ -> update members widen contracts (run members contracts)) contracts members

(* If an output is its base value plus some g(n), each level gives g(n) - g(n - 1). *)
let closed_forms members member (body : Body_analysis.t) (region : Route.region) =
  let out = Read (now, region.loc, region.sort) in
  let value (route : Route.route) = Route.read route region.loc region.sort in
  let bases, steps = List.partition (fun route -> is_initial (value route)) body.returns in
  each (inner_calls members body) @@ fun site ->
  each (Call_context.numbers member.setting.kf) @@ fun n ->
  match sub (Call_site.to_caller site n) n with
  | Num stride when Z.equal (Z.abs stride) Z.one && site.callee == member.setting.kf ->
    each bases @@ fun base ->
    let ends = List.filter_map (function Le e | Eq e -> solve_for n e | _ -> None) (each base.guards conjuncts) in
    each steps @@ fun step ->
    let inner = Call_site.to_caller site (value base) in
    let gain =
      sub (rewrite (function Read (v, _, _) when v > pre -> Some inner | _ -> None) (value step)) (value base)
    in
    let gain = rewrite (function Wrap (_, a) -> Some a | _ -> None) gain and back = Z.neg stride in
    each ends @@ fun last ->
    let levels = scale back (sub n last) and grown = sub out (value base) in
    let by_bound side =
      List.map
        (fun most -> Bounds.holds side grown ~bound:(scale most levels))
        (Option.to_list (Bounds.constant side [ (step.facts, gain) ]))
    in
    let claims =
      if not (mentions n gain) then [ eq grown (mul gain levels) ]
      else
        match
          Loop_templates.twice_the_sum ~counter:n ~start:last ~stride:back (replace n ~by:(add n (Num back)) gain)
        with
        | Some total -> [ eq (scale (Z.of_int 2) grown) total ]
        | None -> []
    in
    let claims = claims @ by_bound Lower @ by_bound Upper in
    claims @ List.map (implies (le (int 0) levels)) claims
  | _ -> []

(* The result for each value of a parameter that has few, by unfolding the calls. *)
let table member (contract : Written_spec.contract) =
  let kf = member.setting.kf in
  let parameters = Call_context.parameter_values kf and numbers = Call_context.numbers kf in
  match Body_analysis.outputs kf (Option.value contract.assigns ~default:[]) with
  | [ ({ loc = { root = Returned; _ }; sort = Integer _ } as result) ] ->
    let out = Read (now, result.loc, result.sort) and own = "result of " ^ Funcs.name kf in
    let body = List.hd (run [ member ] [ { contract with ensures = [ eq out (App (own, parameters)) ] } ]) in
    let definition = Route.read (Route.merge body.returns) result.loc result.sort and known = Hashtbl.create 64 in
    let rec unfold depth args =
      if depth > 2 * Loop_templates.longest_table || Hashtbl.length known > 500 then raise Exit;
      if not (Hashtbl.mem known args) then begin
        let value = expand depth (rewrite (fun e -> List.assoc_opt e (List.combine parameters args)) definition) in
        if size value > 120 then raise Exit;
        Hashtbl.replace known args value
      end;
      Hashtbl.find known args
    and expand depth e =
      rewrite
        (function
          | App (name, args) when name = own -> Some (unfold (depth + 1) (List.map (expand depth) args)) | _ -> None)
        e
    in
    let rows n =
      let row value =
        implies (eq n (Num value)) (eq out (unfold 0 (List.map (fun p -> if p = n then Num value else p) parameters)))
      in
      match (Bounds.constant Lower [ (contract.requires, n) ], Bounds.constant Upper [ (contract.requires, n) ]) with
      | Some low, Some high when Z.leq low high && Z.leq (Z.sub high low) (Z.of_int Loop_templates.longest_table) -> (
          try List.init (Z.to_int (Z.sub high low) + 1) (fun offset -> row (Z.add low (Z.of_int offset)))
          with Exit -> [])
      | _ -> []
    in
    each numbers rows
  | _ -> []

let guesses members member (contract : Written_spec.contract) (body : Body_analysis.t) =
  let kf = member.setting.kf in
  let outputs = Body_analysis.outputs kf (Option.value contract.assigns ~default:[])
  and numbers = Call_context.numbers kf in
  let scalars =
    List.filter
      (fun (region : Route.region) ->
         Route.is_one_cell region && match region.sort with Integer _ -> true | _ -> false)
      outputs
  in
  let is_base (route : Route.route) =
    List.for_all (fun (region : Route.region) -> is_initial (Route.read route region.loc region.sort)) scalars
  in
  let bases = List.filter is_base body.returns in
  let usual (region : Route.region) =
    let out = Read (now, region.loc, region.sort) in
    let others = if region.loc.root = Returned then numbers else Read (pre, region.loc, region.sort) :: numbers in
    let parity n = List.map (eq out) [ op "%" n (int 2); sub (int 1) (op "%" n (int 2)) ] in
    each others (fun x -> [ eq out x; le out x; le x out; lt out x ])
    @ each numbers parity
    @ [ lt (int 0) out; le (int 0) out; le (int (-1)) out; le out (int 1) ]
  in
  (* Each cell of an array gets what this level gives to one of them. *)
  let filled (region : Route.region) =
    let variables, inside, loc = Route.any_cell region in
    each body.log.accesses @@ fun access ->
    if
      variables = [] || (not access.is_write)
      || (not (Route.is_one_cell access.region))
      || Route.family access.region <> Route.family region
    then []
    else
      each body.returns @@ fun route ->
      let value = Bounds.simplify route.facts (Route.read route access.region.loc region.sort) in
      let index = List.hd (indices access.region.loc) and k = List.hd (indices loc) in
      let moved =
        each numbers (fun n -> List.map (fun by -> replace n ~by value) (Option.to_list (solve_for n (sub index k))))
      in
      List.map
        (fun value ->
           List.fold_right forall variables
             (implies inside (has_value region.sort (Read (now, loc, region.sort)) value)))
        (value :: moved)
  in
  let extremes (array : Route.region) =
    match (Route.any_cell array, array.sort) with
    | ([ k ], inside, loc), Integer _ ->
      let cell = Read (pre, loc, array.sort) in
      each scalars @@ fun region ->
      let out = Read (now, region.loc, region.sort) in
      [
        forall k (implies inside (le cell out));
        forall k (implies inside (le out cell));
        exists k (conj [ inside; eq out cell ]);
      ]
    | _ -> []
  in
  let past_base =
    List.map
      (implies (not_ (disj (List.map (fun (route : Route.route) -> conj route.guards) bases))))
      member.setting.hints
  in
  let all =
    member.setting.hints @ each contract.reads extremes
    @ each scalars (closed_forms members member body)
    @ each outputs filled @ each scalars usual @ past_base
  in
  let tabulates = List.mem Run_log.Tables member.setting.guesses && List.length members = 1 in
  let all = all @ if tabulates then table member contract else [] in
  let all = all @ Postconditions.guesses ~assumed:contract.requires ~outputs bases in
  List.filter (fun p -> has_version (( = ) now) p && not (has_version (fun v -> v > pre) p)) (distinct all)

let rec inductive members contracts =
  let bodies = run members contracts in
  let sift member (contract : Written_spec.contract) (body : Body_analysis.t) =
    if is_written member then contract
    else { contract with ensures = List.filter (Postconditions.holds body.returns) contract.ensures }
  in
  let sifted = update members sift contracts bodies in
  if sifted = contracts then (contracts, bodies) else inductive members sifted

(* Tests in the body, such as [i < n], suggest measures. The group shares one position in this list. *)
let measures members bodies =
  let candidates member =
    let numbers = Call_context.numbers member.setting.kf in
    let gaps = each numbers (fun x -> List.filter_map (fun y -> if x = y then None else Some (sub x y)) numbers) in
    numbers @ gaps @ List.map (fun gap -> plus gap 1) gaps
  in
  let of_tests body =
    each (inner_calls members body) (fun site ->
        each site.before.guards (function Le e when is_initial e -> [ neg e ] | _ -> []))
  in
  let lists = List.map2 (fun member body -> candidates member @ of_tests body) members bodies in
  let works chosen =
    let measure kf = List.assq kf (List.map2 (fun member e -> (member.setting.kf, e)) members chosen) in
    let falls own (site : Run_log.site) =
      Oracle.proves site.before.facts
        (conj [ le (int 0) own; lt (Call_site.to_caller site (measure site.callee)) own ])
    in
    List.for_all2 (fun own body -> List.for_all (falls own) (inner_calls members body)) chosen bodies
  in
  let shortest = List.fold_left (fun least list -> min least (List.length list)) max_int lists in
  match
    List.find_opt works (List.init shortest (fun position -> List.map (fun list -> List.nth list position) lists))
  with
  | Some chosen -> List.map Option.some chosen
  | None -> List.map (fun _ -> None) members

(* An accumulator overflows at no level if the final result fits. *)
let result_fits (contract : Written_spec.contract) =
  let of_atom e = function
    | (Read (version, _, Integer kind) as out), c when version = now && is_initial (sub e (scale c out)) ->
      let value = scale (Z.of_int (-Z.sign c)) (sub e (scale c out)) and limit n = Num (Z.mul (Z.abs c) n) in
      [ le (limit (fst (limits kind))) value; le value (limit (snd (limits kind))) ]
    | _ -> []
  in
  each contract.ensures (function Eq e -> each (fst (linear e)) (of_atom e) | _ -> [])

let with_needs members (contracts, bodies) =
  let extend more =
    update members
      (fun member (c : Written_spec.contract) body ->
         if is_written member then c else { c with requires = c.requires @ more c body })
      contracts bodies
  in
  let is_met = List.for_all (fun (body : Body_analysis.t) -> body.needs = [] && not body.is_stuck) in
  let attempt more =
    let extended = extend more in
    (extended, run members extended)
  in
  if is_met bodies then (contracts, bodies)
  else
    let fitting = attempt (fun contract _ -> Oracle.without_redundant contract.requires (result_fits contract)) in
    if is_met (snd fitting) then fitting else attempt (fun _ (body : Body_analysis.t) -> body.needs)

let solve members =
  let first member : Written_spec.contract =
    let written = Written_spec.contract member.setting.kf in
    { written with requires = member.assumed; assigns = Some (Option.value written.assigns ~default:[]) }
  in
  let framed = with_frames members (List.map first members) in
  let guess member (contract : Written_spec.contract) (body : Body_analysis.t) =
    let is_base (route : Route.route) =
      not
        (List.exists
           (fun (site : Run_log.site) -> List.for_all (fun guard -> List.memq guard route.guards) site.before.guards)
           (inner_calls members body))
    in
    if is_written member then contract
    else
      {
        contract with
        ensures =
          List.filter (Postconditions.holds (List.filter is_base body.returns)) (guesses members member contract body);
      }
  in
  let contracts, bodies = with_needs members (inductive members (update members guess framed (run members framed))) in
  let finish member (contract : Written_spec.contract) body =
    ( body,
      if is_written member then contract
      else { contract with ensures = Oracle.without_redundant contract.requires contract.ensures } )
  in
  List.map2
    (fun (body, contract) decreases -> { body; contract; decreases })
    (update members finish contracts bodies)
    (measures members bodies)
