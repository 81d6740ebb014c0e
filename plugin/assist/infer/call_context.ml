open Sym

type call = { site : Run_log.site; facts : Sym.t list }

let each items f = List.concat_map f items

let holds calls claim =
  List.for_all (fun call -> Oracle.proves call.facts (Call_site.to_caller call.site claim)) calls

let parameters kf =
  let cells (v : Cil_types.varinfo) = List.filter Route.is_one_cell (C_types.leaves (C_types.variable v) v.vtype) in
  each (Kernel_function.get_formals kf) cells

let value (region : Route.region) = Read (pre, region.loc, region.sort)
let is_number (region : Route.region) = match region.sort with Integer _ -> true | _ -> false
let parameter_values kf = List.map value (parameters kf)
let numbers kf = List.map value (List.filter is_number (parameters kf))

let bounds calls (region : Route.region) =
  let variables, inside, loc = Route.any_cell region in
  let cell = Read (pre, loc, region.sort) in
  let at call = (Call_site.to_caller call.site inside :: call.facts, Call_site.to_caller call.site cell) in
  let claims (side : Bounds.side) =
    let is_of_type n =
      match region.sort with Integer kind -> n = fst (limits kind) || n = snd (limits kind) | _ -> true
    in
    match Bounds.constant side (List.map at calls) with
    | Some n when is_of_type n -> []
    (* That a number is positive is natural to ask; that it is at least 7 is an accident of this caller. *)
    | Some n when side = Lower && variables = [] ->
      List.map (fun n -> le (Num n) cell) (distinct [ Z.min n Z.one; Z.min n Z.zero; Z.min n Z.minus_one ])
    | Some n -> [ Bounds.holds side cell ~bound:(Num n) ]
    | None -> []
  in
  let on_each claim = List.fold_right forall variables (implies inside claim) in
  List.map on_each (claims Lower @ claims Upper)

let translated calls =
  distinct
    (each calls (fun call -> List.filter_map (Call_site.to_callee call.site) (each (List.rev call.facts) conjuncts)))

let facts kf ~reads ~touched calls =
  let inputs = List.filter is_number (parameters kf @ reads) in
  let scalars = Basics.take 8 (List.map value (List.filter Route.is_one_cell inputs)) in
  let is_constant x = List.for_all (fun call -> fst (linear (Call_site.to_caller call.site x)) = []) calls in
  let ordered x y =
    if x = y || (is_constant x && is_constant y && le x y = Bool true) then []
    else [ le x y; lt x y; le x (plus y 1) ]
  in
  let families = List.map Route.family (parameters kf @ reads @ touched) in
  let is_foreign = function
    | Read (_, loc, sort) -> not (List.mem (Route.family { loc; sort }) families)
    | Valid _ | Apart _ -> true
    | _ -> false
  in
  let is_rich p =
    match p with
    | Le e -> List.length (fst (linear e)) > 1 || has (function App _ | Product _ -> true | _ -> false) e
    | _ -> true
  in
  let inherited =
    List.filter
      (fun p -> is_rich p && is_initial p && size p < 80 && has_version (( = ) pre) p && not (has is_foreign p))
      (translated calls)
  in
  let initialised (region : Route.region) =
    let variables, inside, loc = Route.any_cell region in
    if variables = [] then [] else [ List.fold_right forall variables (implies inside (Read (pre, loc, Flag))) ]
  in
  each inputs (bounds calls)
  @ List.filter (holds calls) (each scalars (fun x -> each scalars (ordered x)) @ inherited @ each reads initialised)

let valid_ranges kf ~is_written calls =
  let claim loc = Valid (is_written loc.root, loc) in
  let pointers = List.filter (fun (region : Route.region) -> region.sort = Pointer) (parameters kf) in
  let lasts = each (numbers kf) (fun n -> [ n; plus n (-1) ]) in
  let usual =
    each pointers (fun p -> List.map (fun last -> claim (shift (deref (value p)) (Range (int 0, last)))) lasts)
  in
  let inherited = List.filter_map (function Valid (_, loc) -> Some (claim loc) | _ -> None) (translated calls) in
  List.filter (holds calls) (distinct (inherited @ usual))

let separations ~writes calls =
  let is_written loc = List.exists (fun (region : Route.region) -> region.loc.root = loc.root) writes in
  let matters = function
    | Apart (a, b) as p -> is_initial p && is_written a && is_written b
    | _ -> false
  in
  List.filter (holds calls) (List.filter matters (translated calls))

let hints site goals =
  let applications = List.filter (function App _ -> true | _ -> false) (each goals subterms) in
  let result =
    match C_types.sort (Kernel_function.get_return_type site.Run_log.callee) with
    | Some (Integer _ as sort) -> Some sort
    | _ -> None
  in
  let own = Read (now, { root = Returned; path = [] }, Option.value result ~default:(Integer IInt)) in
  let retyped = rewrite (function Read (_, { root = Returned; path = [] }, Integer _) -> Some own | _ -> None) in
  (* A logic function is often applied to the callee's own parameters, in their order. *)
  let on_parameters = function
    | App (name, args) when List.compare_lengths args (parameters site.callee) = 0 ->
      [ eq own (App (name, List.map value (parameters site.callee))) ]
    | _ -> []
  in
  let is_pointer = function Addr _ | Read (_, _, Pointer) -> true | _ -> false in
  let is_typed = function
    | App (_, args) -> List.map is_pointer args = List.map (fun p -> is_pointer (value p)) (parameters site.callee)
    | _ -> false
  in
  distinct
    (List.filter_map (Call_site.to_callee site) (List.map retyped goals @ List.map (eq own) applications)
     @ each (List.filter is_typed applications) on_parameters)
