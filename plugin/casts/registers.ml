open Cil_types

(* A pointer made from a constant, or from [None], an address that is computed. *)
type site = { cell : typ; address : Z.t option }

let is_integer typ = match Compat.shape typ with Int _ | Enum _ -> true | _ -> false

let site target address =
  match Layout.target target with
  | Some cell when address <> Some Z.zero && Cil.isCompleteType cell && not (Layout.is_void cell) ->
    Some { cell; address }
  | _ -> None

let of_exp e =
  match e.enode with
  | CastE (target, inner) when is_integer (Cil.typeOf inner) -> site target (Cil.constFoldToInt inner)
  | _ -> None

let of_term t =
  match (Compat.cast_operand t, t.term_type) with
  | Some inner, Ctype target when Logic_utils.isLogicType is_integer inner.term_type || inner.term_type = Linteger ->
    site target (Formula.constant inner)
  | _ -> None

let sites functions =
  let uses = Uses.of_functions functions in
  let everything = Walk.all (List.map Uses.with_logic functions @ List.map Uses.initialiser uses.variables) in
  List.filter_map of_exp (Walk.expressions everything) @ List.filter_map of_term (Walk.terms everything)

let size cell = Cil.bytesSizeOf cell
let alignment cell = Z.of_int (Compat.alignment cell)

let ranges_of { cell; address } =
  match address with
  | None -> Valid_ranges.all ()
  | Some first when Z.divisible first (alignment cell) ->
    Option.to_list (Valid_ranges.holding ~first ~last:first ~size:(size cell))
  | Some _ -> []

(* A block of registers often has plain members as padding, which nothing names. *)
let rec is_device ~named typ =
  Layout.is_volatile typ
  ||
  match Compat.shape typ with
  | Array (cell, _) -> is_device ~named cell
  | Comp { cfields = Some fields; _ } ->
    List.for_all (fun f -> is_device ~named f.ftype || not (List.memq f (Lazy.force named))) fields
  | _ -> false

let covers target inner =
  match if Valid_ranges.all () = [] then None else site target (Cil.constFoldToInt inner) with
  | Some here when is_integer (Cil.typeOf inner) && ranges_of here <> [] ->
    let code = Funcs.user_code () in
    let named = lazy (Walk.fields (Walk.all (List.map Uses.with_logic code))) in
    let is_apart other = not (List.exists (fun range -> List.mem range (ranges_of here)) (ranges_of other)) in
    (* WP takes two objects of one type to be the same or apart. *)
    let is_in_step other =
      let size = Z.of_int (size here.cell) in
      match (here.address, other.address) with
      | _ when Z.equal size (alignment here.cell) -> true
      | Some a, Some b -> Z.divisible (Z.sub a b) size
      | _ -> false
    in
    is_device ~named here.cell
    || List.for_all (fun other -> (Layout.same other.cell here.cell && is_in_step other) || is_apart other) (sites code)
  | _ -> false

let claim globals { cell; address } ({ low; high } : Valid_ranges.range) =
  let open Logic_const in
  let size = Z.of_int (size cell) and typ = Compat.pointer_to cell in
  let pointer a = Logic_utils.mk_cast typ a in
  let base p = term (Tbase_addr (here_label, p)) (Ctype (Compat.pointer_to Compat.char_type)) in
  let apart p v =
    prel (Rneq, base p, base (Logic_utils.expr_to_term (Cil.mkAddrOrStartOf ~loc:v.vdecl (Cil.var v))))
  in
  let granted p cells = pands (pvalid (here_label, cells) :: List.map (apart p) globals) in
  match address with
  | Some a ->
    let p = pointer (tint a)
    and first = Z.neg (Z.div (Z.sub a low) size)
    and count = Z.div (Z.succ (Z.sub high a)) size in
    let cells = trange (Some (tint first), Some (tint (Z.pred count))) in
    granted p (term (TBinOp (PlusPI, p, cells)) (make_set_type (Ctype typ)))
  | None ->
    let v = Cil_const.make_logic_var_quant "address" Linteger in
    let a = tvar v in
    let aligned = prel (Req, term (TBinOp (Mod, a, tint (alignment cell))) Linteger, tint Z.zero) in
    let inside = [ prel (Rle, tint low, a); prel (Rle, a, tint (Z.sub (Z.succ high) size)); aligned ] in
    pforall ([ v ], pimplies (pands inside, granted (pointer a) (pointer a)))

let grant kf =
  if Valid_ranges.all () <> [] then
    let globals = List.filter (fun v -> not (Compat.is_const v.vtype)) (Uses.of_functions [ kf ]).variables in
    let distinct = Basics.unique_by (fun site -> (Show.typ site.cell, site.address)) (sites [ kf ]) in
    let admit p =
      Clause.assert_as ~kind:Assumes ~text:"valid range" Admit kf (Kernel_function.find_first_stmt kf) p
    in
    List.iter (fun site -> List.iter (fun range -> admit (claim globals site range)) (ranges_of site)) distinct
