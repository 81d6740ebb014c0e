open Cil_types
open Logic_const

let of_exp e = Logic_utils.expr_to_term ~coerce:false e
let of_lval lval = term (TLval (Logic_utils.lval_to_term_lval lval)) (Ctype (Cil.typeOfLval lval))
let of_variable v = of_lval (Cil.var v)
let element typ = match typ with Ltype ({ lt_name = "set"; _ }, [ one ]) -> one | _ -> typ
let shape typ = match element typ with Ctype typ -> Compat.shape typ | _ -> Opaque
let is_pointer t = match shape t.term_type with Ptr _ -> true | _ -> false
let rec uncast t = match Compat.cast_operand t with Some inner when is_pointer inner -> uncast inner | _ -> t

let is_null t =
  let t = Formula.bare t in
  t.term_node = Tnull || ((not (is_pointer t)) && Option.fold ~none:false ~some:(Z.equal Z.zero) (Formula.constant t))

let start lval =
  let typ = element (Cil.typeOfTermLval lval) in
  match (shape typ, typ) with
  | Array (cell, _), _ -> term (TStartOf lval) (Ctype (Compat.pointer_to cell))
  | _, Ctype typ -> term (TAddrOf lval) (Ctype (Compat.pointer_to typ))
  | _ -> invalid_arg "Pointer_terms.start"

let shift t count = term (TBinOp (PlusPI, t, tint count)) t.term_type

let type_of_lval lval = match element (Cil.typeOfTermLval lval) with Ctype typ -> Some typ | _ -> None
let pointee t = match shape t.term_type with Ptr cell -> cell | _ -> Compat.void_type

let rec last_field = function
  | TNoOffset -> None
  | TField (f, rest) -> ( match last_field rest with None -> Some f | deeper -> deeper)
  | TIndex (_, rest) | TModel (_, rest) -> last_field rest

let is_inside typ index =
  let length = match Compat.shape typ with Array (_, Some e) -> Cil.constFoldToInt e | _ -> None in
  let fits t = match (Formula.constant t, length) with Some i, Some n -> Z.(leq zero i && lt i n) | _ -> false in
  match index.term_node with Trange (Some low, Some high) -> fits low && fits high | _ -> fits index

let at_most a b = prel (Rle, a, b)
let for_all variables p = if p.pred_content = Ptrue then p else pforall (variables, p)

let rec each t claim =
  match t.term_node with
  | Tempty_set -> ptrue
  | Tunion members -> pands (List.map (fun member -> each member claim) members)
  | Tcomprehension (member, variables, filter) ->
    for_all variables (pimplies (Option.value filter ~default:ptrue, each member claim))
  | _ ->
    let variables = ref [] and limits = ref [] in
    let one t =
      match (t.term_node, Compat.cast_operand t) with
      | Trange (first, last), _ ->
        let k = Cil_const.make_logic_var_quant "k" Linteger in
        let limit make = Option.iter (fun bound -> limits := make bound :: !limits) in
        variables := k :: !variables;
        limit (fun first -> at_most first (tvar k)) first;
        limit (at_most (tvar k)) last;
        tvar k
      | _, Some inner when element t.term_type == inner.term_type -> inner
      | _ -> { t with term_type = element t.term_type }
    in
    let singling =
      object
        inherit Cil.nopCilVisitor
        method! vterm t = if is_set_type t.term_type then Cil.DoChildrenPost one else Cil.SkipChildren
      end
    in
    let member = Cil.visitCilTerm singling t in
    for_all !variables (pimplies (pands !limits, claim member))

let each_pointer t claim =
  let rec inside lval typ =
    match Compat.shape typ with
    | _ when not (Scalars.holds_pointer typ) -> ptrue
    | Comp comp ->
      let member f = inside (addTermOffsetLval (TField (f, TNoOffset)) lval) f.ftype in
      pands (List.map member (Layout.members comp))
    | Array (cell, length) ->
      let k = Cil_const.make_logic_var_quant "k" Linteger in
      let below n = prel (Rlt, tvar k, tint n) in
      let limit = Option.fold ~none:ptrue ~some:below (Option.bind length (fun e -> Cil.constFoldToInt e)) in
      let claimed = inside (addTermOffsetLval (TIndex (tvar k, TNoOffset)) lval) cell in
      for_all [ k ] (pimplies (pand (at_most (tinteger 0) (tvar k), limit), claimed))
    | _ -> claim lval (term (TLval lval) (Ctype typ))
  in
  each t (fun t -> match (t.term_node, t.term_type) with TLval lval, Ctype typ -> inside lval typ | _ -> ptrue)

let equal a b = prel (Req, a, b)
let null t = equal t (term Tnull t.term_type)
let base t = term (Tbase_addr (here_label, t)) (Ctype (Compat.pointer_to Compat.void_type))
let same_block a b = equal (base a) (base b)
let in_variable v t = same_block t (start (TVar (Cil.cvar_to_lvar v), TNoOffset))
let readable t = pvalid_read (here_label, t)

type relation = Equal | Differ | Other

let relations p =
  let uncoerced t = if is_pointer t then t else Formula.bare t in
  let among ?(is_stated = false) relation terms =
    let pointers = List.filter (fun t -> is_pointer t && not (is_null t)) (List.map uncoerced terms) in
    List.map (fun (a, b) -> (relation, is_stated, a, b)) (Basics.pairs pointers)
  in
  let in_term t =
    match t.term_node with
    | TBinOp ((Eq | Ne), a, b) -> among Equal [ a; b ]
    | TBinOp (_, a, b) -> among Other [ a; b ]
    | _ -> []
  in
  let in_predicate (p, is_stated) =
    (match p.pred_content with
     | Prel (op, a, b) -> among ~is_stated (match op with Req -> Equal | Rneq -> Differ | _ -> Other) [ a; b ]
     | Pseparated all when not is_stated -> among Other all
     (* What cannot be unfolded may relate any of its arguments, also to itself. *)
     | Papp (_, _, args) -> among Other (args @ args)
     | _ -> [])
    @ List.concat_map in_term (Walk.terms (Walk.predicate p))
  in
  List.concat_map in_predicate (Formula.unfolded p)
