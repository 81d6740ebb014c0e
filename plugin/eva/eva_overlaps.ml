module Terms = Pointer_terms

let of_function kf =
  let is_text e = Option.fold ~none:false ~some:Scalars.is_byte (Layout.target (Cil.typeOf e))
  and is_wide_scalar e =
    match Layout.target (Cil.typeOf e) with
    | Some cell -> Layout.size cell > Some 1 && not (Layout.is_aggregate cell)
    | None -> false
  and regions e = Effects.around (Points_to.of_exp Bytewise kf e) in
  let apart stmt number text =
    let block e = Terms.uncast (Terms.of_exp e) in
    Obligation.make Restrict stmt
      (Printf.sprintf "%s and %s do not overlap" (Show.exp number) (Show.exp text))
      (if Effects.any_meet (regions number) (regions text) then
         Formula Logic_const.(por (Terms.null (block number), pnot (Terms.same_block (block number) (block text))))
       else Rule Effects)
  in
  let of_call (stmt, callee) =
    let texts = if Funcs.is_libc callee then List.filter is_text (Calls.args stmt) else [] in
    let stored = List.filter is_wide_scalar (Constant_writes.written_through stmt) in
    List.concat_map (fun number -> List.map (apart stmt number) texts) stored
  in
  List.concat_map of_call (Calls.sites kf)
