open Cil_types
module Numbers = Set.Make (Z)
module Variables = Cil_datatype.Varinfo.Set

let distant_data kf used =
  let named = lazy (Variables.of_list (Uses.named_by [ kf ]).variables) in
  let is_data v =
    match Compat.shape v.vtype with
    | Array (_, Some _) -> not (Scalars.holds_pointer v.vtype || Variables.mem v (Lazy.force named))
    | _ -> false
  in
  let data = Variables.filter is_data used in
  let bytes = Variables.fold (fun v sum -> sum + Option.value (Layout.size v.vtype) ~default:0) data 0 in
  if bytes > Tunables.most_distant_bytes then data else Variables.empty

(* The smallest tables are kept. WP reads those that are not constant only for the entry point. *)
let too_large seen =
  let table = function
    | GVar (v, info, _) when Variables.mem v seen ->
      Option.map (fun init -> (List.length (Walk.initial_values init), v)) (Compat.c_initializer info)
    | _ -> None
  in
  let rec beyond room = function
    | (count, _) :: rest when count <= room -> beyond (room - count) rest
    | rest -> List.map snd rest
  in
  let by_size = List.stable_sort (fun (a, _) (b, _) -> Int.compare a b) (List.filter_map table (Ast.get ()).globals) in
  let constant, others = List.partition (fun (_, v) -> Compat.is_const v.vtype) by_size in
  List.concat_map (beyond Tunables.most_initial_values) [ constant; others ]

let numbers_in kf =
  let whole = Walk.all [ Walk.body kf; Walk.contract kf ] in
  let in_code = List.filter_map (fun e -> Cil.constFoldToInt e) (Walk.expressions whole) in
  Numbers.of_list (in_code @ List.filter_map Formula.constant (Walk.terms whole))

let choose kf : Visible_globals.choice =
  let used = Variables.of_list (Uses.of_functions [ kf ]).variables and numbers = lazy (numbers_in kf) in
  let seen = Variables.diff used (distant_data kf used) in
  let large = too_large seen and is_named index = Numbers.mem index (Lazy.force numbers) in
  {
    is_shown = (fun v -> Variables.mem v seen && not (List.memq v large));
    summarised = List.map (fun v -> (v, is_named)) large;
  }
