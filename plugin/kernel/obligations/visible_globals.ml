open Cil_types
module L = Logic_const

type choice = { is_shown : varinfo -> bool; summarised : (varinfo * (Z.t -> bool)) list }

let most_named_cells = 256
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
  match (if is_full then [] else [ Z.zero ]) @ List.filter_map Fun.id written with
  | one :: rest when List.for_all Option.is_some written ->
    Some List.(fold_left Z.min one rest, fold_left Z.max one rest)
  | _ -> None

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

let facts (v, is_named) =
  match (dimensions v.vtype, Compat.c_initializer (Uses.initializer_of v)) with
  | Some (_ :: _ as lengths), Some init when Compat.is_const v.vtype && not (Compat.has_attribute "volatile" v.vattr) ->
    let table = (TVar (Cil.cvar_to_lvar v), TNoOffset) in
    Option.to_list (Option.map (fun bounds -> all_within bounds table lengths) (bounds lengths init))
    @ Basics.take most_named_cells (named_cells ~is_named table init)
  | _ -> []

let only { is_shown; summarised } kf translate =
  let file = Ast.get () in
  let all = file.globals in
  List.iter (Clause.admit kf (Kernel_function.find_first_stmt kf)) (List.concat_map facts summarised);
  file.globals <- List.filter (function GVar (v, _, _) | GVarDecl (v, _) -> is_shown v | _ -> true) all;
  Fun.protect ~finally:(fun () -> file.globals <- all) translate

let unlist_all_but functions =
  let kept = Kernel_function.Set.of_list (Calls.closure functions) in
  let unlist kf = if not (Kernel_function.Set.mem kf kept) then Globals.Functions.remove (Kernel_function.get_vi kf) in
  List.iter unlist (Funcs.user_code ())
