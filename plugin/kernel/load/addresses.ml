open Cil_types
module Set = Cil_datatype.Varinfo.Set

let changed = ref Set.empty
let as_parsed v = v.vaddrof <> Set.mem v !changed

let taken_statics () =
  let add v _ names = if v.vstorage = Static && v.vaddrof then v.vname :: names else names in
  List.sort compare (Globals.Vars.fold add [])

let symbols v =
  let parameters name = Compat.attribute_parameters name v.vattr in
  List.filter_map
    (function AStr symbol -> Some symbol | _ -> None)
    (List.concat_map parameters [ "alias"; "weakref"; "asm" ])

let recompute () =
  let all = ref Set.empty and taken = ref Set.empty and aliased = ref [] in
  let add set v = set := Set.add v !set in
  Visitor.visitFramacFileSameGlobals
    (object
      inherit Visitor.frama_c_inplace

      method! vvdec v =
        add all v;
        aliased := symbols v @ !aliased;
        Cil.SkipChildren

      method! vexpr e =
        (match e.enode with AddrOf (Var v, _) | StartOf (Var v, _) -> add taken v | _ -> ());
        Cil.DoChildren

      (* A contract may give a pointer this address, so the flag is not cleared. *)
      method! vterm t =
        (match t.term_node with
         | (TAddrOf (TVar { lv_origin = Some v; _ }, _) | TStartOf (TVar { lv_origin = Some v; _ }, _)) when v.vaddrof
           ->
           add taken v
         | _ -> ());
        Cil.DoChildren
    end)
    (Ast.get ());
  let is_taken v =
    let is_function = match Compat.shape v.vtype with Fun _ -> true | _ -> false in
    let is_named_elsewhere () =
      List.mem v.vorig_name !aliased || Exclusion.is_named v.vorig_name
      || (v.vstorage = Static && Exclusion.is_called v.vorig_name)
    in
    Set.mem v !taken
    || if Place.in_libc v.vdecl then v.vaddrof else (is_function && v.vaddrof) || (v.vglob && is_named_elsewhere ())
  in
  changed := Set.filter (fun v -> is_taken v <> v.vaddrof) (Set.union !all !taken);
  Set.iter (fun v -> v.vaddrof <- not v.vaddrof) !changed
