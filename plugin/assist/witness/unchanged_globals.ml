open Cil_types

let code = lazy (Walk.all (List.map Walk.body (Funcs.user_code ())))

let addresses =
  lazy
    (let taken = Hashtbl.create 16
     and initial =
       Globals.Vars.fold (fun _ info all -> Option.to_list (Compat.c_initializer info) @ all) []
       |> List.concat_map Walk.initial_values |> List.map Walk.exp
     in
     let note e =
       match e.enode with AddrOf (Var v, path) | StartOf (Var v, path) -> Hashtbl.add taken v.vid path | _ -> ()
     in
     List.iter note (Walk.expressions (Walk.all (Lazy.force code :: initial)));
     taken)

let addresses_of v = Hashtbl.find_all (Lazy.force addresses) v.vid

let assigned =
  lazy
    (let written stmt =
       match (stmt.skind, Calls.of_stmt stmt) with
       | Instr (Set ((Var v, _), _, _)), _ | _, Some { result = Some (Var v, _); _ } -> Some v
       | _ -> None
     in
     Cil_datatype.Varinfo.Set.of_list (List.filter_map written (Walk.statements (Lazy.force code))))

let keeps_its_value v =
  let has_initialiser = Option.is_some (Globals.Vars.find v).init in
  (Compat.is_const v.vtype && v.vdefined)
  || (has_initialiser && addresses_of v == [] && not (Cil_datatype.Varinfo.Set.mem v (Lazy.force assigned)))
