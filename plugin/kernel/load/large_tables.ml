open Cil_types
module L = Logic_const
module Numbers = Set.Make (Z)

(* WP takes about a second over this many, and no prover then gets through a case for each. *)
let most_values = 4096
let most_named_cells = 256

(* The smallest tables are kept. WP reads those that are not constant only for the entry point. *)
let too_large globals =
  let table = function
    | GVar (v, info, _) ->
      Option.map (fun init -> (List.length (Walk.initial_values init), v, init)) (Compat.c_initializer info)
    | _ -> None
  in
  let rec beyond room = function
    | (count, _, _) :: rest when count <= room -> beyond (room - count) rest
    | rest -> List.map (fun (_, v, init) -> (v, init)) rest
  in
  let by_size = List.stable_sort (fun (a, _, _) (b, _, _) -> Int.compare a b) (List.filter_map table globals) in
  let constant, others = List.partition (fun (_, v, _) -> Compat.is_const v.vtype) by_size in
  beyond most_values constant @ beyond most_values others

let integer e = Cil.constFoldToInt ~machdep:true e

(* The length of each dimension of an array of integers that nothing can change. *)
let rec dimensions typ =
  match Compat.shape typ with
  | _ when Layout.is_volatile typ -> None
  | Int _ -> Some []
  | Array (cell, Some length) ->
    Option.bind (integer length) (fun length -> Option.map (List.cons length) (dimensions cell))
  | _ -> None

(* C11 6.7.9p21: the cells that an initialiser leaves out are zero. *)
let bounds lengths init =
  let written = List.rev_map integer (Walk.initial_values init) in
  let is_full = Z.geq (Z.of_int (List.length written)) (List.fold_left Z.mul Z.one lengths) in
  let values = Numbers.of_list ((if is_full then [] else [ Z.zero ]) @ List.filter_map Fun.id written) in
  if List.exists Option.is_none written then None else Some (Numbers.min_elt values, Numbers.max_elt values)

let at index lval = L.addTermOffsetLval (TIndex (index, TNoOffset)) lval
let value lval = Logic_utils.numeric_coerce Linteger (L.term (TLval lval) (Cil.typeOfTermLval lval))

let rec all_within (low, high) lval = function
  | [] -> L.pand (L.prel (Rle, L.tint low, value lval), L.prel (Rle, value lval, L.tint high))
  | length :: inner ->
    let k = Cil_const.make_logic_var_quant "k" Linteger in
    let in_range = L.pand (L.prel (Rle, L.tint Z.zero, L.tvar k), L.prel (Rlt, L.tvar k, L.tint length)) in
    L.pforall ([ k ], L.pimplies (in_range, all_within (low, high) (at (L.tvar k) lval) inner))

let rec named_cells ~is_named lval = function
  | SingleInit e -> Option.to_list (Option.map (fun number -> L.prel (Req, value lval, L.tint number)) (integer e))
  | CompoundInit (_, parts) ->
    let of_part = function
      | Index (index, NoOffset), init -> (
          match integer index with
          | Some index when is_named index -> named_cells ~is_named (at (L.tint index) lval) init
          | _ -> [])
      | _ -> []
    in
    List.concat_map of_part parts

let numbers_in kf =
  let whole = Walk.all [ Walk.body kf; Walk.contract kf ] in
  let in_code = List.filter_map integer (Walk.expressions whole) in
  Numbers.of_list (in_code @ List.filter_map Formula.constant (Walk.terms whole))

let facts ~numbers (v, init) =
  match dimensions v.vtype with
  | Some (_ :: _ as lengths) when Compat.is_const v.vtype && not (Compat.has_attribute "volatile" v.vattr) ->
    let table = (TVar (Cil.cvar_to_lvar v), TNoOffset) and is_named index = Numbers.mem index (Lazy.force numbers) in
    Option.to_list (Option.map (fun bounds -> all_within bounds table lengths) (bounds lengths init))
    @ Basics.take most_named_cells (named_cells ~is_named table init)
  | _ -> []

let summarised kf translate =
  let file = Ast.get () in
  let all = file.globals in
  let large = too_large all in
  let assume fact = Clause.admit kf (Kernel_function.find_first_stmt kf) fact in
  List.iter assume (List.concat_map (facts ~numbers:(lazy (numbers_in kf))) large);
  let is_kept = function GVar (v, _, _) | GVarDecl (v, _) -> not (List.mem_assq v large) | _ -> true in
  file.globals <- List.filter is_kept all;
  Fun.protect ~finally:(fun () -> file.globals <- all) translate
