open Cil_types

let has v name = Compat.has_attribute name (v.vattr @ Layout.attributes v.vtype)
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
      (has v "weak" && (not v.vdefined) && (v.vaddrof || not (is_function v)), ("weak attribute", "lets it be absent"));
    ]

let of_local kf v =
  if has v "cleanup" then Some (ignored ~owner:kf v ("cleanup attribute", "calls a function at the end of its scope"))
  else None

let all_globals () =
  Globals.Functions.fold
    (fun kf all -> Kernel_function.get_vi kf :: all)
    (Globals.Vars.fold (fun v _ all -> v :: all) [])

let is_in_section prefixes v =
  let is_one = function
    | AStr name -> List.exists (fun prefix -> Basics.starts_with ~prefix name) prefixes
    | _ -> false
  in
  List.exists is_one (Compat.attribute_parameters "section" v.vattr)

(* The entry point is proved from the initial values of the globals, and as all that runs. Any unit can add to that,
   and an excluded one too. *)
let around_main ~from_entry scope used =
  let of_global v =
    let is_in_scope = List.exists (fun kf -> Kernel_function.get_vi kf == v) scope in
    List.filter_map
      (fun (applies, what) -> if applies && is_users v then Some (ignored v what) else None)
      [
        (has v "constructor", ("constructor attribute", "runs it before main"));
        (has v "destructor" && not is_in_scope, ("destructor attribute", "runs it after main"));
        (has v "ifunc", ("ifunc attribute", "runs its resolver before main"));
        ( is_in_section [ ".init"; ".preinit"; ".ctors"; ".fini"; ".dtors" ] v,
          ("section", "makes code run before or after main") );
        (is_in_section [ ".noinit" ] v && List.memq v used, ("section", "leaves it with no initial value"));
      ]
  in
  let is_entry kf = List.mem (Funcs.name kf) [ "main"; Kernel.MainFunction.get () ] in
  if from_entry || List.exists is_entry scope then List.concat_map of_global (all_globals ()) else []

(* A declaration that the scope never names can still define a symbol that it uses. *)
let substitute used v =
  let is_used symbol = List.exists (fun other -> other != v && other.vorig_name = symbol) used in
  let is_defined = v.vdefined || List.mem v.vorig_name (Exclusion.functions ()) in
  if has v "asm" && is_defined && List.exists is_used (Addresses.symbols v) && not (List.memq v used) then
    Some (ignored v ("assembler name", "makes it the definition of another name"))
  else if
    List.exists (has v) [ "alias"; "ifunc" ]
    && List.memq v used && is_function v
    && Funcs.is_libc (Globals.Functions.get v)
  then Some (ignored v ("alias attribute", "puts another function in the place of libc's"))
  else None

let findings ~from_entry scope =
  let uses = Uses.of_functions scope in
  let used =
    uses.variables
    @ List.map Kernel_function.get_vi (Basics.unique_by Kernel_function.get_id (scope @ uses.functions))
  in
  List.concat_map of_global used
  @ List.filter_map (substitute used) (all_globals ())
  @ List.concat_map (fun kf -> List.filter_map (of_local kf) (Kernel_function.get_locals kf)) scope
  @ around_main ~from_entry scope used
