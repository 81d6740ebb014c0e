let text callee =
  let v = Kernel_function.get_vi callee in
  let definition info = Show.with_printer Printer.pp_global_annotation (Dfun_or_pred (info, v.vdecl)) in
  let definitions = List.sort compare (List.map definition (Uses.of_contract callee).logic) in
  String.concat "\n" (Show.prototype v :: Show.contract (Compat.written_spec callee) :: definitions)
