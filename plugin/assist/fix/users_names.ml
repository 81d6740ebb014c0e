open Cil_types

let of_function kf =
  let meaning v =
    match v.vdescr with
    | _ when Funcs.is_result v -> Some "\\result"
    | Some text when v.vtemp && text <> "" ->
      let text = Basics.one_line text in
      Some (if Str.string_match (Str.regexp {|[A-Za-z_0-9]+\((.*)\)?$|}) text 0 then text else "(" ^ text ^ ")")
    | _ -> if v.vtemp || v.vname = v.vorig_name then None else Some v.vorig_name
  in
  List.filter_map (fun v -> Option.map (fun text -> (v.vname, text)) (meaning v)) (Kernel_function.get_locals kf)

let of_functions functions =
  List.filter (fun (_, names) -> names <> []) (List.map (fun kf -> (Funcs.name kf, of_function kf)) functions)
