open Cil_types

let exposed =
  lazy
    (let written stmt =
       match (stmt.skind, Calls.of_stmt stmt) with
       | Instr (Set ((Var v, _), _, _)), _ | _, Some { result = Some (Var v, _); _ } -> Some v
       | _ -> None
     and addressed e = match e.enode with AddrOf (Var v, _) | StartOf (Var v, _) -> Some v | _ -> None in
     let initial =
       Globals.Vars.fold (fun _ info all -> Option.to_list (Infer_compat.c_initializer info) @ all) []
       |> List.concat_map Walk.initial_values |> List.map Walk.exp
     and code = Walk.all (List.map Walk.body (Funcs.user_code ())) in
     List.filter_map written (Walk.statements code)
     @ List.filter_map addressed (Walk.expressions (Walk.all (code :: initial)))
     |> Cil_datatype.Varinfo.Set.of_list)

let keeps_its_value v =
  let has_initialiser = Option.is_some (Globals.Vars.find v).init in
  (Compat.is_const v.vtype && v.vdefined)
  || (has_initialiser && not (Cil_datatype.Varinfo.Set.mem v (Lazy.force exposed)))
