open Cil_types

(* For each external name, the first declaration at each place. *)
let declared : (string, varinfo) Hashtbl.t = Per_load.table ()

(* The kernel gives an alias a body that calls its function, and may drop the attribute. *)
let aliases = Per_load.table ()

(* C17 6.2.7p2, and 6.7.1p3 for [_Thread_local]. *)
let compare_with_other_units v =
  let is_per_thread v = Compat.has_attribute "thread" v.vattr in
  let alignment v =
    let asked = Compat.attribute_parameters "aligned" (v.vattr @ Compat.type_attributes v.vtype) in
    List.fold_left max 0 (List.filter_map Cil.intOfAttrparam asked)
  in
  (* Only the unit that defines a variable aligns it. *)
  let overstates v other = v.vstorage = Extern && other.vstorage <> Extern && alignment v > alignment other in
  let agrees other =
    other == v
    || Compatibility.holds v.vtype other.vtype && is_per_thread v = is_per_thread other
       && not (overstates v other || overstates other v)
  in
  let others = Hashtbl.find_all declared v.vorig_name in
  if not (List.exists (fun other -> Place.of_loc other.vdecl = Place.of_loc v.vdecl) others) then
    Hashtbl.add declared v.vorig_name v;
  let refuse other = C_refusals.of_name v.vdecl v.vorig_name (Other_declaration other.vdecl) in
  Option.iter refuse (List.find_opt (fun other -> not (agrees other)) others)

let () =
  Cabs2cil.register_new_global_hook (fun v _ ->
      if Addresses.symbols v <> [] && not (Place.in_libc v.vdecl) then Hashtbl.replace aliases v.vorig_name ();
      if v.vstorage <> Static && Place.is_known v.vdecl && not (Place.in_libc v.vdecl) then compare_with_other_units v)

(* The kernel makes an inline definition static, and gives it another name. *)
let is_inline_definition v = Basics.starts_with ~prefix:(v.vorig_name ^ "__fc_inline") v.vname

let is_second_name v = Hashtbl.mem aliases v.vorig_name || is_inline_definition v
let is_linked v = v.vstorage <> Static || is_inline_definition v

(* Meanwhile an inline definition counts as its external function, wherever a body names it. *)
let as_one namesakes work =
  let rename (v, name, storage) =
    v.vname <- name;
    v.vstorage <- storage
  in
  let saved = List.map (fun v -> (v, v.vname, v.vstorage)) namesakes in
  List.iter (fun v -> rename (v, v.vorig_name, Extern)) namesakes;
  Fun.protect ~finally:(fun () -> List.iter rename saved) work

(* The merge gives different globals and types different names. The printer hides some types and values. *)
let have_one_body a b =
  let text kf =
    let { sformals; sbody; _ } = Kernel_function.get_definition kf in
    (List.map (fun v -> v.vname) sformals, Show.with_printer (Printer.without_annot Printer.pp_block) sbody)
  in
  let is_same x y =
    Compatibility.holds (Cil.typeOf x) (Cil.typeOf y)
    && Option.equal Z.equal (Cil.constFoldToInt x) (Cil.constFoldToInt y)
  in
  Compatibility.forget ();
  text a = text b && List.equal is_same (Walk.expressions (Walk.body a)) (Walk.expressions (Walk.body b))

let check_definitions () =
  let all = Globals.Functions.fold (fun kf all -> Kernel_function.get_vi kf :: all) [] in
  let inlined = List.sort_uniq compare (List.map (fun v -> v.vorig_name) (List.filter is_inline_definition all)) in
  let linked = List.filter is_linked all in
  let named name =
    List.filter_map (fun v -> if v.vorig_name = name then Some (Globals.Functions.get v) else None) linked
  in
  (* C17 6.7.4p7: a call may run the inline definition or the external one. *)
  let is_external kf = Funcs.is_user_code kf && (Kernel_function.get_vi kf).vstorage <> Static in
  let externals = List.concat_map (fun name -> List.filter is_external (named name)) inlined in
  let check_inline outer =
    let name = Funcs.name outer in
    if List.exists (fun kf -> Funcs.is_user_code kf && not (have_one_body kf outer)) (named name) then
      C_refusals.of_name (Funcs.loc outer) name Other_inline_definition
  in
  if List.length externals > 0 then
    as_one (List.filter (fun v -> List.mem v.vorig_name inlined) linked) (fun () -> List.iter check_inline externals);
  (* Any other call of an excluded function is reported as that of a function with no body. *)
  let is_known kf = Kernel_function.is_definition kf || Funcs.is_libc kf in
  let check_excluded (name, loc) =
    if List.exists is_known (named name) then C_refusals.of_name loc name Excluded_definition
  in
  List.iter check_excluded (Exclusion.exported ())
