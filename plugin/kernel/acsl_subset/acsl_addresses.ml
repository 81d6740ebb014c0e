open Cil_types

let rec c_type typ =
  match Logic_const.unroll_ltdef typ with
  | Ctype typ -> Some typ
  | Ltype ({ lt_name = "set"; _ }, [ element ]) -> c_type element
  | _ -> None

let shape t = Option.map Compat.shape (c_type t.term_type)
let pointee t = match shape t with Some (Ptr typ) -> Some typ | _ -> None

let with_definitions piece = Walk.all [ piece; Walk.definitions (Uses.of_pieces [ piece ]).logic ]
let rec core t = match (Formula.bare t).term_node with Tat (inner, _) -> core inner | _ -> Formula.bare t

let rec same_cells a b =
  match (Compat.shape a, Compat.shape b) with
  | Ptr _, Ptr _ | Void, Void | Fun _, Fun _ -> true
  | Int a, Int b -> a = b
  | Float a, Float b -> a = b
  | Enum a, Enum b -> a.ekind = b.ekind
  | Comp a, Comp b -> a.ckey = b.ckey
  | Array (x, _), Array (y, _) -> same_cells x y && Layout.size a = Layout.size b
  | _ -> false

let is_byte_view pointer =
  let source = core pointer in
  match (source.term_node, pointee source, pointee pointer) with
  | Tbase_addr _, _, _ -> true
  | _, Some from, Some into -> (
      match Compat.shape (Layout.element from) with
      | Comp _ -> not (same_cells (Layout.element from) (Layout.element into))
      | _ -> Layout.is_void into && Layout.size (Layout.element from) > Some 1)
  | _ -> false

(* WP counts the scalars between two members, and not their bytes or the padding. *)
let member t =
  Option.bind (Part_bounds.addressed t) (fun part -> Option.map (fun _ -> part) (Pointer_terms.last_field (snd part)))

let in_two_members a b =
  match (member a, member b) with Some x, Some y -> not (Logic_utils.is_same_tlval x y) | _ -> false

(* A scalar member is moved, or a constant leaves an array member. [slack] allows the address past its end. *)
let leaves ?(slack = Z.zero) part by =
  let is test t = Option.fold ~none:false ~some:test (Formula.constant t) and cells = Part_bounds.cells part in
  match (Option.map Layout.is_array (Pointer_terms.type_of_lval part), by.term_node) with
  | Some false, _ -> Formula.constant by <> Some Z.zero
  | _, Trange (_, Some last) -> is (Z.leq cells) last
  | _ -> is (fun i -> Z.sign i < 0 || Z.geq i (Z.add slack cells)) by

let rec leaves_member ?slack (host, path) =
  match Logic_utils.remove_term_offset path with
  | _, TNoOffset -> false
  | rest, TIndex (by, _) when Option.is_some (Pointer_terms.last_field rest) && leaves ?slack (host, rest) by -> true
  | rest, _ -> leaves_member (host, rest)

let moves_out op pointer by =
  match (member pointer, pointer.term_node) with
  | Some part, TStartOf _ -> op = MinusPI || leaves ~slack:Z.one part by
  | Some part, TAddrOf whole -> Logic_utils.is_same_tlval part whole && leaves part by
  | _ -> false

(* WP gives each member of a union an address of its own. A name or a definition may hand that on to a comparison. *)
let rival_members whole =
  let is_address t = match t.term_node with TAddrOf _ | TStartOf _ -> true | _ -> false in
  let members t = List.filter (fun f -> not f.fcomp.cstruct) (Walk.fields (Walk.term t)) in
  let addresses = List.filter is_address (Walk.terms whole) in
  let is_rival f g = f.fcomp.ckey = g.fcomp.ckey && f.fname <> g.fname and all = List.concat_map members addresses in
  let compares p = match p.pred_content with Pseparated _ -> true | _ -> Pointer_terms.relations p != [] in
  match List.find_opt (fun t -> List.exists (fun f -> List.exists (is_rival f) all) (members t)) addresses with
  | Some t when List.exists compares (Walk.predicates whole) -> Some (t, Acsl_wording.Union_members)
  | _ -> None

(* The same for bytes: a name, a choice or a definition hides where the pointer that is moved came from. *)
let hidden_bytes whole =
  let body info = match info.l_body with LBterm t -> [ t ] | _ -> [] and terms = Walk.terms whole in
  let given info args = if Acsl_builtins.is_builtin info then [] else body info @ args in
  let in_term t =
    match t.term_node with
    | Tlet (it, _) -> body it
    | Tif (_, a, b) -> [ a; b ]
    | Tapp (it, _, args) -> given it args
    | _ -> []
  and in_predicate p =
    match p.pred_content with Plet (it, _) -> body it | Papp (it, _, args) -> given it args | _ -> []
  in
  let handed = List.concat_map in_term terms @ List.concat_map in_predicate (Walk.predicates whole) in
  let is_hidden t =
    match (core t).term_node with TLval (TVar { lv_origin = None; _ }, _) | Tif _ | Tapp _ -> true | _ -> false
  and is_narrow t = Option.fold ~none:false ~some:(fun it -> Layout.size it <= Some 1) (pointee t) in
  let misread t =
    match t.term_node with
    | _ when Place.in_libc t.term_loc -> None
    | TBinOp (MinusPP, a, b) when is_hidden a || is_hidden b ->
      List.find_opt (fun it -> (is_narrow a && is_byte_view it) || List.exists (in_two_members it) handed) handed
    | (TBinOp ((PlusPI | MinusPI), p, _) | TLval (TMem p, _)) when is_hidden p && is_narrow p ->
      List.find_opt is_byte_view handed
    | _ -> None
  in
  Option.map (fun t -> (t, Acsl_wording.Counts_bytes)) (List.find_map misread terms)

let handed_on piece =
  let fault (t, construct) = (t.term_loc, { Acsl_wording.text = Show.term t; construct }) in
  let whole = with_definitions piece in
  List.filter_map (fun find -> Option.map fault (find whole)) [ rival_members; hidden_bytes ]
