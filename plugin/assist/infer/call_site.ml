open Sym

let argument_at (site : Run_log.site) loc =
  match loc.root with
  | Var v ->
    List.find_map
      (fun ((formal : Cil_types.varinfo), argument) -> if formal.vid = v.id then Some argument else None)
      site.arguments
  | _ -> None

let reader (site : Run_log.site) ~after version loc sort =
  match argument_at site loc with
  | Some (Value value) -> value
  | Some (Object actual) -> Route.read site.before (extend actual loc.path) sort
  | None -> Route.read (if version = pre then site.before else after) loc sort

let to_caller site = map_reads (reader site ~after:site.before)

(* The location as the pointer reaches it, if it lies in the pointer's target. *)
let relative_to ~pointer target loc =
  let rec strip prefix path =
    match (prefix, path) with
    | [ Index (start, _) ], Index (i, _) :: rest -> Some (extend (shift (shift (deref pointer) (neg start)) i) rest)
    | [], rest -> Some (extend (deref pointer) rest)
    | a :: prefix, b :: path when a = b -> strip prefix path
    | _ -> None
  in
  if target.root = loc.root then strip target.path loc.path else None

let to_callee (site : Run_log.site) formula =
  let scalars =
    let scalar ((formal : Cil_types.varinfo), (argument : Run_log.argument)) =
      match (C_types.sort formal.vtype, argument) with
      | Some sort, Value actual -> Some (Read (pre, C_types.variable formal, sort), sort, actual)
      | _ -> None
    in
    List.filter_map scalar site.arguments
  in
  let stands_for e (formal, sort, actual) =
    match (sort, linear actual) with
    | Pointer, _ -> if actual = e && actual <> Null then Some formal else None
    | _, ([ (atom, _) ], _) when atom = e -> solve_for atom (sub actual formal)
    | _ -> None
  in
  let rec go e = rewrite step e
  and step e =
    match (List.find_map (stands_for e) scalars, e) with
    | Some other, _ -> Some other
    | None, Read (version, loc, sort) -> Some (Read ((if version = now then now else pre), move loc, sort))
    | None, Valid (write, loc) -> Some (valid ~write (move loc))
    | None, Apart (a, b) -> Some (apart (move a) (move b))
    | None, Addr loc -> Some (address (move loc))
    | _ -> None
  and move loc =
    let loc = with_indices loc (List.map go (indices loc)) in
    let through (pointer, sort, actual) = if sort = Pointer then relative_to ~pointer (deref actual) loc else None in
    match (List.find_map through scalars, loc.root) with
    | Some moved, _ -> moved
    | None, Target pointer -> { loc with root = Target (go pointer) }
    | None, (Var { scope = Global; _ } | Returned) -> loc
    | None, Var _ -> raise Exit
  in
  try Some (go formula) with Exit -> None

let perform (setting : Run_log.setting) (site : Run_log.site) =
  let contract = setting.contract_of site.callee and before = site.before and version = fresh () in
  let assigns =
    match contract.assigns with
    | Some regions -> regions
    | None ->
      raise
        (Unsupported
           (Printf.sprintf "it calls %s, whose assigns clause is missing or beyond inference" (Funcs.name site.callee)))
  in
  let is_followed (region : Route.region) =
    region.sort <> Flag || Run_log.tracks_initialisation setting region.loc.root
  in
  let actual (region : Route.region) =
    let loc = map_reads_in_loc (reader site ~after:before) region.loc in
    let loc = with_indices loc (List.map (Bounds.simplify before.facts) (indices loc)) in
    if argument_at site region.loc = None && loc.root <> Target Null && is_followed { region with loc } then
      Some { region with loc }
    else None
  in
  let written = distinct (List.filter_map actual assigns) in
  let note is_write region = setting.log.accesses <- { region; is_write; reached = before } :: setting.log.accesses in
  List.iter (note true) written;
  List.iter (note false) (List.filter_map actual contract.reads);
  setting.log.sites <- site :: setting.log.sites;
  List.iter (fun p -> C_values.oblige setting before (to_caller site p)) contract.requires;
  let results = C_types.leaves { root = Returned; path = [] } (Kernel_function.get_return_type site.callee) in
  let regions = results @ written in
  let after = Havoc.forget version regions before in
  let is_unfollowed = function Read (_, loc, sort) -> not (is_followed { loc; sort }) | _ -> false in
  let promised =
    List.filter (fun p -> not (has is_unfollowed p)) (List.map (map_reads (reader site ~after)) contract.ensures)
  in
  Havoc.settle version ~before regions (Route.assume after (Havoc.frame version ~before written @ promised))
