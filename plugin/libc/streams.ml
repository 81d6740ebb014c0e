open Cil_types

let holds_file = Scalars.has_part Layout.is_file
let is_stream typ = Option.fold ~none:false ~some:holds_file (Layout.target typ)
let leads_to_file e = Option.fold ~none:false ~some:holds_file (Void_flow.pointee e)

let is_standard = function Var v, _ -> is_stream v.vtype && v.vglob && Place.in_libc v.vdecl | Mem _, _ -> false

let findings kf =
  let forges e =
    match e.enode with
    | CastE (typ, inner) -> is_stream typ && not (Layout.is_null inner || leads_to_file inner)
    | AddrOf lval when is_standard lval -> true
    | AddrOf (Var v, _) | StartOf (Var v, _) -> holds_file v.vtype && not (Place.in_libc v.vdecl)
    | _ -> false
  in
  let is_forged result callee =
    let gives_stream = is_stream (Kernel_function.get_return_type callee) in
    if Allocator.is_one callee then leads_to_file (Cil.new_exp ~loc:Compat.unknown_loc (Lval result))
    else is_stream (Cil.typeOfLval result) && not gives_stream
  in
  let is_refused stmt =
    match Calls.of_stmt stmt with
    | _ when List.exists (fun (lval, _) -> is_standard lval) (Calls.stores stmt) -> true
    | Some { result = Some lval; _ } when List.exists (is_forged lval) (Calls.targets stmt) -> true
    | _ -> List.exists forges (Stmts.evaluated stmt)
  in
  let refuse stmt =
    Finding.unsupported ~owner:kf ~why:"this may give a FILE that libc did not open, or replace a standard stream"
      ~instead:"Take each stream from fopen, and keep it in a FILE * of your own." (Stmts.loc stmt) (Stmts.head stmt)
  in
  let initialisers = Walk.all (List.map Uses.initialiser (Uses.of_function_alone kf).variables) in
  let lends e = match e.enode with AddrOf lval -> is_standard lval | _ -> false in
  let at_start = if List.exists lends (Walk.evaluated initialisers) then Basics.take 1 (Funcs.statements kf) else [] in
  List.map refuse (at_start @ List.filter is_refused (Funcs.statements kf))
