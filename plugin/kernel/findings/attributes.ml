open Cil_types

let has v name = Compat.has_attribute name v.vattr || Compat.has_attribute name (Compat.type_attributes v.vtype)
let is_users v = Place.is_known v.vdecl && not (Place.in_libc v.vdecl)
let is_function v = match Compat.shape v.vtype with Fun _ -> true | _ -> false

let ignored ?owner v (name, consequence) =
  let detail = Printf.sprintf "Frama-C ignores the %s of %s, which %s" name v.vorig_name consequence in
  Finding.make ?owner ~detail Ignored_attribute v.vdecl v.vorig_name

let of_global v =
  let other_name = "makes it another name for a symbol" in
  List.filter_map
    (fun (applies, what) -> if applies && is_users v then Some (ignored v what) else None)
    [
      (List.exists (has v) [ "alias"; "weakref"; "ifunc" ] && not (is_function v), ("alias attribute", other_name));
      (has v "asm" && (v.vdefined || not (is_function v)), ("assembler name", other_name));
      (has v "weak" && v.vdefined && Compat.is_const v.vtype, ("weak attribute", "lets another file give its value"));
      (has v "weak" && not (v.vdefined || is_function v), ("weak attribute", "lets it be absent"));
    ]

let of_local kf v =
  if has v "cleanup" then Some (ignored ~owner:kf v ("cleanup attribute", "calls a function at the end of its scope"))
  else None

(* [main] is proved from the initial values of the globals. *)
let before_main scope =
  let early kf =
    if has (Kernel_function.get_vi kf) "constructor" then
      Some (ignored (Kernel_function.get_vi kf) ("constructor attribute", "runs it before main"))
    else None
  in
  if List.exists (fun kf -> Funcs.name kf = "main") scope then List.filter_map early (Funcs.user_code ()) else []

let rec has_inside name typ =
  Compat.has_attribute name (Compat.type_attributes typ)
  || match Compat.shape typ with Ptr target -> has_inside name target | _ -> false

(* Breaking one of these is undefined, and neither Eva nor WP looks. *)
let promises kf =
  let own = Kernel_function.get_formals kf @ Kernel_function.get_locals kf and v = Kernel_function.get_vi kf in
  (* An attribute that the kernel does not know goes to the type beside it. *)
  let is_promised name = has v name || has_inside name (Kernel_function.get_return_type kf) in
  List.filter_map
    (fun (applies, detail) ->
       if applies then Some (Finding.make ~owner:kf ~detail Unchecked_promise (Funcs.loc kf) v.vorig_name) else None)
    [
      (List.exists (fun v -> has v "restrict") own, "restrict qualifiers");
      ( List.exists is_promised [ "pure"; "const"; "aconst"; "nonnull"; "returns_nonnull" ],
        "pure, const and nonnull attributes" );
    ]

let findings scope =
  let uses = Uses.of_functions scope in
  List.concat_map of_global
    (uses.variables
     @ List.map Kernel_function.get_vi (Basics.unique_by Kernel_function.get_id (scope @ uses.functions)))
  @ List.concat_map (fun kf -> List.filter_map (of_local kf) (Kernel_function.get_locals kf)) scope
  @ before_main scope @ List.concat_map promises scope
