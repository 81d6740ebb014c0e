let unary operation precision = function [ x ] -> operation precision x | _ -> raise Not_found
let binary operation precision = function [ x; y ] -> operation precision x y | _ -> raise Not_found

let operations =
  [
    ("sqrt", unary Fval.sqrt);
    ("exp", unary Fval.exp);
    ("log", unary Fval.log);
    ("log10", unary Fval.log10);
    ("asin", unary Fval.asin);
    ("acos", unary Fval.acos);
    ("pow", binary Fval.pow);
    ("fmod", binary Fval.fmod);
  ]

let builtins =
  let register name kind operation =
    let builtin = "Frama_C_total_" ^ name in
    let compute args =
      match List.map (fun arg -> Ival.project_float (Cvalue.V.project_ival arg)) args with
      | floats -> Cvalue.V.inject_float (operation (Fval.kind kind) floats)
      | exception Cvalue.V.Not_based_on_null -> Cvalue.V.inject_float Fval.top
    in
    Libc_compat.register_builtin builtin compute;
    (name, builtin)
  in
  List.concat_map
    (fun (name, operation) -> [ register name Cil_types.FDouble operation; register (name ^ "f") FFloat operation ])
    operations

let replacement kf = if Funcs.is_libc kf then List.assoc_opt (Funcs.name kf) builtins else None
