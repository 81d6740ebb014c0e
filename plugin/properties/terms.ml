open Cil_types

let of_variable v = Logic_const.tvar (Cil.cvar_to_lvar v)

let address lval typ =
  match lval with
  | TMem pointer, TNoOffset -> pointer
  | _ -> Logic_const.term (TAddrOf lval) (Ctype (Compat.pointer_to typ))

let address_of_lval lval = address (Logic_utils.lval_to_term_lval lval) (Cil.typeOfLval lval)
let integer t = if t.term_type = Linteger then t else Logic_utils.numeric_coerce Linteger t

let arithmetic op a b =
  let t = Logic_const.term (TBinOp (op, integer a, integer b)) Linteger in
  match Formula.constant t with Some n -> Logic_const.tint n | None -> t

let between low t high =
  let at_most a b =
    match (Formula.constant a, Formula.constant b) with
    | Some a, Some b -> if Z.leq a b then Logic_const.ptrue else Logic_const.pfalse
    | _ -> Logic_const.prel (Rle, integer a, integer b)
  in
  Logic_const.pand (at_most low t, at_most t high)

let variable t = match t.term_node with TLval (TVar v, TNoOffset) -> Some v | _ -> None

let substitute ?label pairs p =
  let rec replace t =
    match t.term_node with
    | TLval (TVar { lv_origin = Some v; _ }, offset) when List.mem_assq v pairs -> (
        match (offset, List.assq v pairs) with
        | TNoOffset, value -> Some value
        | _, { term_node = TLval lval; _ } ->
          Some { t with term_node = TLval (Logic_const.addTermOffsetLval (in_offset offset) lval) }
        | _ -> Refusal.refuse "a part of the parameter %s has no name at the call" v.vname)
    | (TAddrOf (TVar { lv_origin = Some v; _ }, _) | TStartOf (TVar { lv_origin = Some v; _ }, _))
      when List.mem_assq v pairs ->
      Refusal.refuse "the address of the parameter %s has no meaning at the call" v.vname
    | _ -> None
  and in_offset = function
    | TIndex (index, rest) -> (
        match (Formula.rewrite ?label replace (Logic_const.pseparated [ index ])).pred_content with
        | Pseparated [ index ] -> TIndex (index, in_offset rest)
        | _ -> assert false)
    | TField (field, rest) -> TField (field, in_offset rest)
    | other -> other
  in
  Formula.rewrite ?label replace p

let substitute_term ?label pairs t =
  match (substitute ?label pairs (Logic_const.pseparated [ t ])).pred_content with
  | Pseparated [ t ] -> t
  | _ -> assert false

let arguments kf args =
  let rec pair formals args =
    match (formals, args) with
    | v :: formals, e :: args -> (v, Logic_utils.expr_to_term e) :: pair formals args
    | _ -> []
  in
  pair (Kernel_function.get_formals kf) args

let subterms t =
  let found = ref [] in
  Formula.iter (Logic_const.pseparated [ t ]) ~term:(fun t -> found := t :: !found);
  List.rev !found

let mentions v p =
  let found = ref false in
  Formula.iter p ~term:(fun t ->
      match t.term_node with TLval (TVar used, _) when used == v -> found := true | _ -> ());
  !found

let bind v value p =
  let changes_state = ref false in
  Formula.iter p
    ~predicate:(fun p -> match p.pred_content with Pat _ -> changes_state := true | _ -> ())
    ~term:(fun t -> match t.term_node with Tat _ -> changes_state := true | _ -> ());
  if not (mentions v p) then p
  else if !changes_state then
    Logic_const.plet
      {
        (Cil_const.make_logic_info_local v.lv_name) with
        l_var_info = v;
        l_type = Some v.lv_type;
        l_body = LBterm value;
      }
      p
  else Formula.rewrite (fun t -> match variable t with Some used when used == v -> Some value | _ -> None) p

let forall binders p =
  match (binders, p.pred_content) with [], _ | _, Ptrue -> p | _ -> Logic_const.pforall (binders, p)

let length typ = match Compat.shape typ with Array (_, Some size) -> Cil.constFoldToInt size | _ -> None
