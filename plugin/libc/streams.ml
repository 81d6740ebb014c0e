open Cil_types

let holds_file = Scalars.has_part Layout.is_file
let is_stream typ = Option.fold ~none:false ~some:holds_file (Layout.target typ)

let is_standard = function Var v, _ -> is_stream v.vtype && v.vglob && Place.in_libc v.vdecl | Mem _, _ -> false

let findings kf =
  let is_forged (target : Points_to.target) =
    match target.root with
    | Variable v -> not (Place.in_libc v.vdecl)
    | Outside _ -> not (Layout.is_void target.cell || holds_file target.cell)
    | Literal _ | Allocated _ | Address -> true
  and lends e = match e.enode with AddrOf lval -> is_standard lval | _ -> false in
  let forges e = is_stream (Cil.typeOf e) && List.exists is_forged (Points_to.of_exp Bytewise kf e) in
  let is_refused stmt =
    List.exists (fun (lval, _) -> is_standard lval) (Calls.stores stmt)
    || List.exists lends (Stmts.evaluated stmt)
    || (List.exists Funcs.is_libc (Pointer_graph.callees stmt) && List.exists forges (Calls.args stmt))
  in
  let refuse stmt =
    Finding.unsupported ~owner:kf ~why:"this may give a FILE that libc did not open, or replace a standard stream"
      ~instead:"Take each stream from fopen, and keep it in a FILE * of your own." (Stmts.loc stmt) (Stmts.head stmt)
  in
  let initialisers = Walk.all (List.map Uses.initialiser (Uses.of_function_alone kf).variables) in
  let at_start = if List.exists lends (Walk.evaluated initialisers) then Basics.take 1 (Funcs.statements kf) else [] in
  List.map refuse (at_start @ List.filter is_refused (Funcs.statements kf))
