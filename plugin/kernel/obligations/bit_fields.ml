open Cil_types

(* The least value and the number of values, for a type narrowed to a bit-field. *)
let range typ =
  let of_kind kind =
    let width = Cil.bitsSizeOfBitfield typ in
    if kind = IBool || width = 0 || width >= Cil.bitsSizeOfInt kind then None
    else
      Some ((if Cil.isSigned kind then Z.neg (Z.shift_left Z.one (width - 1)) else Z.zero), Z.shift_left Z.one width)
  in
  match Compat.shape typ with Int kind | Enum { ekind = kind; _ } -> of_kind kind | _ -> None

let has_bit_fields (uses : Uses.t) =
  List.exists (fun field -> Option.is_some field.fbitfield) (List.concat_map Layout.members uses.comps)

let bound_reads kf =
  let bound stmt lval =
    match range (Cil.typeOfLval lval) with
    | Some (least, count) when Cil.isBitfield lval ->
      let value =
        Logic_utils.numeric_coerce Linteger (Logic_utils.expr_to_term (Cil.new_exp ~loc:(Stmts.loc stmt) (Lval lval)))
      in
      let p = Logic_const.(pand (prel (Rle, tint least, value), prel (Rlt, value, tint (Z.add least count)))) in
      Clause.assert_as ~kind:Assumes ~text:(Show.predicate p) Admit kf stmt p
    | _ -> ()
  in
  let in_stmt stmt =
    List.iter (fun e -> match e.enode with Lval lval -> bound stmt lval | _ -> ()) (Stmts.evaluated stmt)
  in
  if has_bit_fields (Uses.of_functions [ kf ]) then List.iter in_stmt (Funcs.statements kf)

(* WP's signed arithmetic is that of the integers, and no guard is added to it. *)
let wrapped typ e =
  match (range typ, Cil.constFoldToInt (match e.enode with CastE (_, inner) -> inner | _ -> e)) with
  | None, _ -> e
  | Some (least, count), Some n when Z.leq least n && Z.lt n (Z.add least count) -> e
  | Some (least, count), _ ->
    let loc = e.eloc and number n = Cil.new_exp ~loc:e.eloc (Const (CInt64 (n, ILongLong, None))) in
    let wide = Cil.typeOf (number Z.zero) in
    let apply op n a = if Z.equal n Z.zero then a else Cil.new_exp ~loc (BinOp (op, a, number n, wide)) in
    let remainder = Cil.mkCast ~newt:wide (Cil.new_exp ~loc (BinOp (Mod, e, number count, Cil.typeOf e))) in
    let value =
      if Z.equal least Z.zero then remainder
      else remainder |> apply PlusA (Z.sub count least) |> apply Mod count |> apply PlusA least
    in
    Cil.new_exp ~loc (CastE (typ, value))

let rec wrapped_init typ = function
  | SingleInit e -> SingleInit (wrapped typ e)
  | CompoundInit (whole, parts) ->
    CompoundInit
      (whole, List.map (fun (offset, part) -> (offset, wrapped_init (Cil.typeOffset whole offset) part)) parts)

let wrapper =
  object
    inherit Cil.nopCilVisitor

    (* The value of an assignment to a bit-field is such a cast. *)
    method! vexpr _ = Cil.DoChildrenPost (fun e -> match e.enode with CastE (typ, _) -> wrapped typ e | _ -> e)

    method! vinst _ =
      let is_wrapped typ e = match e.enode with CastE (other, _) -> range other = range typ | _ -> false in
      let wrap = function
        | Set (lval, e, loc) when not (is_wrapped (Cil.typeOfLval lval) e) ->
          Set (lval, wrapped (Cil.typeOfLval lval) e, loc)
        | Local_init (v, AssignInit init, loc) -> Local_init (v, AssignInit (wrapped_init v.vtype init), loc)
        | other -> other
      in
      Cil.DoChildrenPost (List.map wrap)
  end

let wrap_writes kf =
  let uses = Uses.of_functions [ kf ] in
  let in_stmt stmt =
    match (stmt.skind, Calls.of_stmt stmt) with
    | _, Some { result = Some lval; _ } when Option.is_some (range (Cil.typeOfLval lval)) ->
      Refusal.refuse "`%s` stores a call's result in a bit-field, which is not supported: keep it in a variable first"
        (Stmts.head stmt)
    | _ -> Stmts.rewrite wrapper stmt
  in
  if has_bit_fields uses then begin
    List.iter in_stmt (Funcs.statements kf);
    List.iter (fun v -> Compat.map_initializer (wrapped_init v.vtype) (Uses.initializer_of v)) uses.variables
  end
