open Cil_types
open Logic_const
module Terms = Pointer_terms

let has_padding =
  let is_loose typ =
    match Compat.shape typ with
    | Comp comp ->
      let members = Layout.members comp and size typ = Option.value (Layout.size typ) ~default:0 in
      (not comp.cstruct)
      || List.exists (fun f -> f.fbitfield <> None) members
      || List.fold_left (fun sum f -> sum + size f.ftype) 0 members <> size typ
    | _ -> false
  in
  Scalars.has_part is_loose

let pointers_to like cell =
  let typ = Ctype (Compat.pointer_to cell) in
  if like then make_set_type typ else typ

(* [\initialized] of a structure is that of its members. *)
let initialised label pointers =
  let rec parts ~is_set lval typ =
    let inside ~is_set offset = parts ~is_set (addTermOffsetLval offset lval) in
    let is_plain f = f.fbitfield = None in
    match (Compat.shape typ, Layout.size typ) with
    | Comp ({ cstruct = true; _ } as comp), _ when has_padding typ && List.for_all is_plain (Layout.members comp) ->
      let sized = List.filter (fun f -> Option.is_some (Layout.size f.ftype)) (Layout.members comp) in
      List.concat_map (fun f -> inside ~is_set (TField (f, TNoOffset)) f.ftype) sized
    | Array (cell, _), Some size ->
      let last = (size / Option.get (Layout.size cell)) - 1 in
      inside ~is_set:true (TIndex (trange (Some (tinteger 0), Some (tinteger last)), TNoOffset)) cell
    | _ -> [ pinitialized (label, term (TAddrOf lval) (pointers_to is_set typ)) ]
  in
  let lval = match pointers.term_node with TAddrOf lval -> lval | _ -> (TMem pointers, TNoOffset) in
  pands (parts ~is_set:(is_set_type pointers.term_type) lval (Terms.pointee pointers))

let is_boolean v = Logic_utils.isLogicType Scalars.is_bool v.lv_type

(* To Eva, a bound _Bool is any byte. *)
let forall bound body =
  let is_bit v = prel (Rle, Logic_utils.numeric_coerce Linteger (tvar v), tinteger 1) in
  pforall (bound, List.fold_left (fun body v -> pimplies (is_bit v, body)) body (List.filter is_boolean bound))

let rewriter =
  let in_predicate p =
    match p.pred_content with
    (* Eva calls nothing writable through a pointer to [const]. *)
    | Pvalid (label, t) when Layout.is_constant (Terms.pointee t) ->
      let term_type = pointers_to (is_set_type t.term_type) (Cil.typeDeepDropAllAttributes (Terms.pointee t)) in
      { p with pred_content = Pvalid (label, { t with term_type }) }
    (* Where it assumes that no value exists, Eva goes on as if one did. *)
    | Pexists (bound, body) -> { p with pred_content = Pnot (forall bound (pnot body)) }
    | Pforall (bound, body) when List.exists is_boolean bound ->
      { p with pred_content = (forall bound body).pred_content }
    | Pinitialized (label, t) when has_padding (Terms.pointee t) ->
      { p with pred_content = (initialised label t).pred_content }
    | _ -> p
  (* Eva complements at the operand's C type, and ACSL on integers (2.2.4). *)
  and in_term t =
    match t.term_node with
    (* The shift of a negative number is the complement of that of its complement. *)
    | TBinOp (Shiftrt, value, amount) when Formula.constant amount = None ->
      Acsl_parse.of_integers "x < 0 ? -1 - ((-1 - x) >> y) : x >> y" [ value; amount ]
    | TUnOp (BNot, a) when t.term_type == Linteger ->
      { t with term_node = TBinOp (MinusA, tinteger (-1), Logic_utils.numeric_coerce Linteger a) }
    | _ -> t
  in
  Walk.bottom_up ~term:in_term ~predicate:in_predicate ()

(* To Eva, a string has no unwritten character, and the bytes of a structure take in its padding. *)
let is_stricter kf p =
  match p.pred_content with
  | Papp ({ l_body = LBpred body; _ }, _, _) -> Place.in_libc body.pred_loc && Footprint.mentions_validity body
  | Pinitialized (_, t) ->
    let covers_padding (target : Points_to.target) =
      has_padding target.cell
      && not (Layout.starts_with target.cell (Terms.pointee t) && not (has_padding (Terms.pointee t)))
    in
    has_padding (Terms.pointee t) || List.exists covers_padding (Points_to.of_term Bytewise kf t)
  | _ -> false

let restate ~entry functions =
  let owners = List.filter (Fun.negate Funcs.is_libc) (Pointer_graph.reached_from entry) in
  let is_users info = match info.l_body with LBpred p -> not (Place.in_libc p.pred_loc) | _ -> true in
  List.iter (Restatement.definition rewriter) (List.filter is_users (Uses.of_functions functions).logic);
  List.iter (Restatement.contract rewriter) owners;
  List.iter (Restatement.body rewriter) functions;
  let withhold kf =
    let checked p =
      if p.tp_kind = Assert && Formula.mentions (is_stricter kf) p.tp_statement then { p with tp_kind = Check } else p
    in
    let of_clause (property : Property.t) p =
      match property with
      | IPPredicate { ip_kind = PKEnsures _; _ } -> checked p
      | IPPredicate { ip_kind = PKRequires _; _ } when kf != entry -> checked p
      | _ -> p
    in
    Restatement.map_contract of_clause kf;
    Restatement.map_body (fun _ _ -> checked) kf
  in
  List.iter withhold functions

let hide_conversions kf =
  let may_round e =
    match (e.enode, Compat.shape (Cil.typeOf e)) with
    | CastE (_, inner), Float kind when not (Cil.isConstant inner) -> (
        match Compat.shape (Cil.typeOf inner) with
        | (Int from | Enum { ekind = from; _ }) when Cil.bitsSizeOfInt from > if kind = FFloat then 24 else 53 ->
          Some kind
        | Float from when kind = FFloat && from <> FFloat -> Some kind
        | _ -> None)
    | _ -> None
  in
  (* Eva reasons backwards through a conversion, and not through a product. *)
  let hidden e kind =
    let one = Cil.new_exp ~loc:e.eloc (Const (CReal (1., kind, None))) in
    Cil.new_exp ~loc:e.eloc (BinOp (Mult, e, one, Cil.typeOf e))
  in
  let visitor = Walk.bottom_up ~exp:(fun e -> Option.fold ~none:e ~some:(hidden e) (may_round e)) () in
  let has_one stmt = List.exists (fun e -> Option.is_some (may_round e)) (Stmts.evaluated stmt) in
  List.iter (Stmts.rewrite visitor) (List.filter has_one (Funcs.statements kf))

let is_about_memory =
  Formula.mentions (fun p -> match p.pred_content with Pvalid _ | Pvalid_read _ | Pinitialized _ -> true | _ -> false)

let denies_memory property =
  let rec denies opened p =
    match p.pred_content with
    | Pand (a, b) | Por (a, b) -> denies opened a || denies opened b
    | Pimplies (a, b) -> is_about_memory a || denies opened b
    | Pforall (_, a) | Pexists (_, a) | Pat (a, _) -> denies opened a
    | Pvalid _ | Pvalid_read _ | Pinitialized _ -> false
    | Papp (({ l_body = LBpred body; _ } as info), _, _) ->
      (not (List.memq info opened)) && denies (info :: opened) body
    | _ -> is_about_memory p
  in
  let rec of_property : Property.t -> bool = function
    | IPCodeAnnot { ica_ca = { annot_content = AAssert (_, p) | AInvariant (_, _, p); _ }; _ } ->
      denies [] p.tp_statement
    | IPPropertyInstance { ii_ip; _ } -> of_property ii_ip
    | IPPredicate { ip_kind = PKRequires b | PKEnsures (b, _); ip_pred; ip_kf; _ } when not (Funcs.is_libc ip_kf) ->
      denies [] ip_pred.ip_content.tp_statement
      || List.exists (fun p -> is_about_memory p.ip_content.tp_statement) b.b_assumes
    | _ -> false
  in
  of_property property

let names_earlier_pointer kf (property : Property.t) =
  let is_earlier t = match t.term_node with Tat (_, label) -> label <> BuiltinLabel Here | _ -> false in
  let may_be_block t =
    List.exists
      (fun (it : Points_to.target) -> match it.root with Allocated _ -> true | _ -> false)
      (Points_to.of_term Bytewise kf t)
  in
  let is_one p =
    Footprint.mentions_validity p
    || Formula.mentions (fun p -> match p.pred_content with Pfreeable _ | Pinitialized _ -> true | _ -> false) p
  in
  let is_stale p =
    let pointers = List.filter (fun t -> Terms.is_pointer t && is_earlier t) (Walk.terms (Walk.predicate p)) in
    let heap = lazy (Heap_effects.of_function kf) in
    pointers != [] && is_one p
    && ((Lazy.force heap).frees || not (Lazy.force heap).is_complete)
    && List.exists may_be_block pointers
  in
  match property with
  | IPCodeAnnot { ica_ca = { annot_content = AAssert (_, p) | AInvariant (_, _, p); _ }; _ }
  | IPPredicate { ip_kind = PKEnsures _; ip_pred = { ip_content = p; _ }; _ } ->
    is_stale p.tp_statement
  | _ -> false

(* Eva also reads the [assumes] of the behaviors that a property names. *)
let rests_on_behaviors kf : Property.t -> bool = function
  | IPComplete _ | IPDisjoint _
  | IPCodeAnnot { ica_ca = { annot_content = AAssert (_ :: _, _) | AInvariant (_ :: _, _, _); _ }; _ } ->
    let assumes = List.concat_map (fun b -> b.b_assumes) (Compat.written_spec kf).spec_behavior in
    List.exists (fun p -> is_about_memory p.ip_content.tp_statement) assumes
  | _ -> false

(* Eva takes a pointer that it knows only as a number to differ from every address. *)
let names_made_pointer kf (property : Property.t) =
  let is_made (it : Points_to.target) = match it.root with Address | Outside None -> true | _ -> false in
  let may_be_made t = Terms.is_pointer t && List.exists is_made (Points_to.of_term Bytewise kf t) in
  let compares (q, _) =
    match q.pred_content with
    | Prel (_, a, b) -> not (Terms.is_null a || Terms.is_null b) && List.exists may_be_made [ a; b ]
    | Pseparated all -> List.exists may_be_made all
    | _ -> false
  in
  let claim =
    match property with
    | IPCodeAnnot { ica_ca = { annot_content = AAssert (_, p) | AInvariant (_, _, p); _ } as annotation; _ } ->
      if Clause.is_written annotation then p.tp_statement else ptrue
    | IPPredicate { ip_kind = PKEnsures _; ip_pred; _ } -> ip_pred.ip_content.tp_statement
    | IPPropertyInstance { ii_stmt; ii_ip = IPPredicate { ip_pred; ip_kf; _ }; _ } when Funcs.is_user_code ip_kf ->
      Footprint.predicate_for_call ii_stmt ip_pred.ip_content.tp_statement
    | _ -> ptrue
  in
  List.exists compares (Formula.unfolded claim)

let is_doubtful kf property =
  denies_memory property || names_made_pointer kf property
  || rests_on_behaviors kf property || names_earlier_pointer kf property
