open Cil_types

let require kf =
  if Funcs.is_declared_noreturn kf then
    let last = Kernel_function.find_return kf in
    if List.length last.preds > 0 || Kernel_function.find_first_stmt kf == last then
      let text = Printf.sprintf "%s is declared noreturn, so it does not return" (Funcs.name kf) in
      Clause.assert_as ~kind:Guard ~text ~loc:(Funcs.loc kf) Assert kf last Logic_const.pfalse
