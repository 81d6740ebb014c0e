open Why3.Term

let most_values = 8
let most_instances = 36

let of_definitions sequent : Rules.t =
  let closed = Goal_shape.closed_terms sequent in
  let choose variables body =
    match body.t_node with
    | Tbinop (Tiff, { t_node = Tapp (symbol, args); _ }, _) | Tapp (_, [ { t_node = Tapp (symbol, args); _ }; _ ])
      when Goal_shape.is_users symbol && List.equal t_equal args (List.map t_var variables) ->
      Basics.take most_instances (Goal_shape.applications symbol closed)
    | _ -> []
  in
  Instantiate choose

(* An integer, and where it stands: as an index of an array, or as one argument of a function. *)
type site = Index of term | Argument of lsymbol * int

let same a b =
  match (a, b) with
  | Index p, Index q -> t_equal p q
  | Argument (f, m), Argument (g, n) -> ls_equal f g && m = n
  | _ -> false

let sites term =
  match (term.t_node, Integers.application term) with
  | _, Some (("get" | "mixfix []"), [ array; index ]) when Goal_shape.is_integer index ->
    [ (Index array, Linear.of_term index) ]
  | _, Some (("get" | "mixfix []"), [ _; address ]) ->
    let pointer, offset = Linear.of_address address in
    [ (Index pointer, offset) ]
  | Tapp (symbol, args), _ when Goal_shape.is_users symbol ->
    let site rank arg = if Goal_shape.is_integer arg then [ (Argument (symbol, rank), Linear.of_term arg) ] else [] in
    List.concat (List.mapi site args)
  | _ -> []

let rec unique =
  function [] -> [] | first :: rest -> first :: unique (List.filter (fun t -> not (t_equal t first)) rest)

let rec combinations = function
  | [] -> [ [] ]
  | values :: others ->
    let rests = combinations others in
    Basics.take most_instances (List.concat_map (fun value -> List.map (List.cons value) rests) values)

let at_indices (sequent : Sequent.t) : Rules.t =
  let integers = Integers.of_task sequent.context and closed = Goal_shape.closed_terms sequent in
  let known = List.concat_map sites closed in
  let free = List.fold_left t_freevars Mvs.empty (Goal_shape.formulas sequent) in
  let cells =
    List.filter (fun t -> match sites t with [ (Index _, _) ] -> Goal_shape.is_integer t | _ -> false) closed
  in
  let values body variable =
    let patterns = List.concat_map sites (Goal_shape.subterms body) in
    let matches (site, pattern) =
      let solve (other, value) = if same site other then Linear.solve variable pattern value else None in
      List.filter_map solve known
    in
    let solved = List.map (Linear.to_term integers) (List.concat_map matches patterns) in
    let is_index = function Index _, pattern -> Linear.unit_coefficient variable pattern <> None | _ -> false in
    let found = List.filter (fun t -> Mvs.set_submap (t_vars t) free) solved in
    Basics.take most_values (unique (if List.exists is_index patterns then found else found @ cells))
  in
  let choose variables body =
    if List.for_all (fun v -> Goal_shape.is_integer (t_var v)) variables then
      combinations (List.map (values body) variables)
    else []
  in
  Instantiate choose
