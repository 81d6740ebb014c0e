open Cil_types

(* For each name of a function: a declaration, with the names and types of its parameters. *)
let declared : (string, varinfo * (string * typ * attributes) list) Hashtbl.t = Per_load.table ()
let is_static typ = Compat.has_attribute "static" (Compat.type_attributes typ)
let lengths typ = if is_static typ then Compat.attribute_parameters "arraylen" (Compat.type_attributes typ) else []

let () =
  Cabs2cil.register_new_global_hook (fun v _ ->
      match Compat.shape v.vtype with
      | Fun (_, types) when List.exists is_static types ->
        let _, parameters, _, _ = Cil.splitFunctionTypeVI v in
        Hashtbl.add declared v.vorig_name (v, Cil.argsToList parameters)
      | _ -> ())

let restore_in kf =
  let v = Kernel_function.get_vi kf and formals = Kernel_function.get_formals kf in
  let is_its (other, parameters) =
    (other == v || (Linkage.is_linked v && Linkage.is_linked other)) && List.compare_lengths parameters formals = 0
  in
  let stated rank (_, parameters) =
    (* Each declaration has its own names for the parameters. *)
    let renamed =
      List.map2 (fun (name, _, _) formal -> (ACons (name, []), ACons (formal.vorig_name, []))) parameters formals
    in
    let _, typ, _ = List.nth parameters rank in
    List.map (fun length -> Option.value (List.assoc_opt length renamed) ~default:length) (lengths typ)
  in
  let declarations = List.filter is_its (Hashtbl.find_all declared v.vorig_name) in
  let restore rank formal =
    let all = lengths formal.vtype @ List.concat_map (stated rank) declarations in
    let constants, others = List.partition (fun length -> Compat.integer_parameter length <> None) all in
    let greatest =
      List.sort (fun a b -> compare (Compat.integer_parameter b) (Compat.integer_parameter a)) constants
    in
    let wanted = Basics.take 1 greatest @ Basics.unique_by (Show.with_printer Printer.pp_attrparam) others in
    if not (List.equal ( == ) wanted (lengths formal.vtype)) then
      Cil.update_var_type formal (Load_compat.with_static_lengths wanted formal.vtype)
  in
  List.iteri restore formals

let restore () = Globals.Functions.iter restore_in
