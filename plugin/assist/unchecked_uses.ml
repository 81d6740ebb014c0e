open Cil_types

type t = Pointer_arithmetic | Outside_pointers | Libc | Unsigned_arithmetic | Narrowing

let of_scope (scope : Scope.t) =
  let functions = List.filter (fun kf -> not (Funcs.is_generated kf)) scope.functions in
  let code = Walk.evaluated (Walk.all (List.map Walk.body functions))
  and callees = List.concat_map Calls.callees functions in
  let range typ =
    match Compat.shape typ with
    | Int kind | Enum { ekind = kind; _ } -> Some (Scalars.limits kind ~width:(Cil.bitsSizeOfBitfield typ))
    | _ -> None
  in
  let narrows ~from typ =
    match (range from, range typ) with
    | Some (least, most), Some (low, high) -> not (Scalars.is_bool typ || (Z.leq low least && Z.leq most high))
    | None, Some _ -> Scalars.holds_pointer from
    | _, None -> false
  in
  let of_exp e =
    match e.enode with
    | BinOp ((PlusPI | MinusPI), _, _, _) -> Some Pointer_arithmetic
    | AddrOf lval -> ( match Cil.lastOffset (snd lval) with Index _ -> Some Pointer_arithmetic | _ -> None)
    | (BinOp ((PlusA | MinusA | Mult | Shiftlt), _, _, typ) | UnOp (Neg, _, typ))
      when Option.map fst (range typ) = Some Z.zero ->
      Some Unsigned_arithmetic
    | CastE (typ, inner) when narrows ~from:(Cil.typeOf inner) typ -> Some Narrowing
    | _ -> None
  in
  let of_stmt stmt =
    match (Calls.stores stmt, Calls.targets stmt) with
    | [ (lval, None) ], [ callee ] when narrows ~from:(Kernel_function.get_return_type callee) (Cil.typeOfLval lval)
      ->
      Some Narrowing
    | [ (lval, _) ], _ when Cil.isBitfield lval -> Some Narrowing
    | _ -> None
  in
  let bodiless = List.filter (fun kf -> not (Funcs.is_user_code kf || Funcs.is_libc kf)) callees in
  let inputs =
    if scope.is_from_entry then []
    else List.concat_map Kernel_function.get_formals functions @ (Uses.of_functions functions).variables
  in
  let comes_in v =
    (Scalars.holds_pointer v.vtype || (v.vformal && Layout.is_aggregate v.vtype)) && not (Place.in_libc v.vdecl)
  in
  let gives kf =
    Scalars.holds_pointer (Kernel_function.get_return_type kf)
    || List.exists comes_in (Kernel_function.get_formals kf)
  in
  List.sort_uniq compare
    (List.filter_map of_exp code
     @ List.filter_map of_stmt (List.concat_map Funcs.statements functions)
     @ (if List.exists Funcs.is_libc callees then [ Libc ] else [])
     @ if List.exists comes_in inputs || List.exists gives bodiless then [ Outside_pointers ] else [])
