open Sym

type t = {
  version : version;
  entry : Route.route;
  head : Route.route;
  backs : Route.route list;
  cursors : Sym.t list;
  stores : Route.region list;
  regions : Route.region list;
  hints : Sym.t list;
  goals : Sym.t list;
}

let each items f = List.concat_map f items
let rec unwrap e = rewrite (function Wrap (_, a) -> Some (unwrap a) | _ -> None) e
let initial turn = Route.evaluate turn.version turn.entry
let next turn route = Route.evaluate turn.version route
let is_fixed turn e = not (has_version (fun v -> v >= turn.version) e)
let is_of_head turn e = not (has_version (fun v -> v > turn.version) e)
let delta turn route x = unwrap (sub (next turn route x) x)
let changes turn route x = next turn route x <> x

let guards turn (route : Route.route) =
  List.filter (is_of_head turn) (each (Route.added route.guards ~since:turn.head.guards) conjuncts)

let all_guards turn = distinct (each turn.backs (guards turn))

let common_guards turn =
  List.filter (fun g -> List.for_all (fun route -> List.mem g (guards turn route)) turn.backs) (all_guards turn)

let steady_delta turn x =
  match distinct (List.map (fun route -> delta turn route x) turn.backs) with [ d ] -> Some d | _ -> None

let is_cell_at x = function Read (_, loc, _) -> List.exists (mentions x) (indices loc) | _ -> false
let reads_array turn = has (fun e -> List.exists (fun x -> is_cell_at x e) turn.cursors)

let strides turn =
  each turn.cursors (fun x ->
      match steady_delta turn x with Some (Num n) when Z.sign n <> 0 -> [ (x, n) ] | _ -> [])

let counters turn = List.filter (fun (_, stride) -> Z.equal (Z.abs stride) Z.one) (strides turn)

let usable turn guesses =
  List.filter (fun p -> is_of_head turn p && (not (is_fixed turn p)) && size p < 200) (distinct guesses)

let with_each_result turn hint =
  let is_result = function Read (_, { root = Returned; path = [] }, _) -> true | _ -> false in
  let with_result x = rewrite (fun e -> if is_result e then Some x else None) hint in
  if has is_result hint then List.map with_result turn.cursors else [ hint ]
