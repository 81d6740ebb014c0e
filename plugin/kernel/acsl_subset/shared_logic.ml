open Cil_types

let files = Per_load.table ()

let note ((_, definitions) : Cabs.file) =
  let declared = function _, Cabs.GLOBANNOT all -> List.concat_map Acsl_syntax.declared all | _ -> [] in
  List.iter (fun name -> Hashtbl.add files name ()) (List.sort_uniq compare (List.concat_map declared definitions))

(* The merge gives a second meaning another name, and keeps the source's beside it. *)
let has_namesake (uses : Uses.t) = function
  | GEnumTag (other, _) ->
    let differs a b = a.eiorig_name = b.eiorig_name && Cil.constFoldToInt a.eival <> Cil.constFoldToInt b.eival in
    let used = List.concat_map (fun enum -> enum.eitems) uses.enums in
    Option.map (fun it -> it.eiorig_name) (List.find_opt (fun it -> List.exists (differs it) used) other.eitems)
  | GType (other, _) when List.exists (fun it -> it.torig_name = other.torig_name && it != other) uses.typedefs ->
    Some other.torig_name
  | GCompTag (other, _) when List.exists (fun it -> it.corig_name = other.corig_name && it != other) uses.comps ->
    if other.corig_name = "" then None else Some other.corig_name
  | _ -> None

let ambiguous_name annotation =
  match annotation with
  | (Dfun_or_pred ({ l_var_info = { lv_name = name; _ }; _ }, _) | Dlemma (name, _, _, _, _, _))
    when List.length (Hashtbl.find_all files name) > 1 ->
    List.find_map (has_namesake (Uses.of_annotations [ annotation ])) (Ast.get ()).globals
  | _ -> None
