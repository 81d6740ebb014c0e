open Cil_types

let bytes n = Z.div n (Z.of_int 8)

(* [ends] are the offsets at which the store may start or stop. *)
let forget_in base ends state =
  let forget (first, last) (value, width, rem) state =
    let inner = Ival.narrow ends (Ival.inject_range (Some (Z.succ (bytes first))) (Some (bytes last))) in
    let start = Ival.inject_singleton (bytes (Abstract_interp.Rel.add_abs first rem)) in
    let is_cut () = not (Ival.is_zero (Ival.scale_rem ~pos:true (bytes width) (Ival.sub_int inner start))) in
    let is_wide = Z.gt (bytes width) Z.one && not (Cvalue.V_Or_Uninitialized.is_isotropic value) in
    if Ival.is_bottom inner || not (is_wide && is_cut ()) then state
    else
      let place = Locations.Location_Bits.inject base (Ival.inject_singleton first) in
      let cells = Locations.make_loc place (Int_Base.inject (Z.succ (Z.sub last first))) in
      Cvalue.Model.add_binding ~exact:false state cells Cvalue.V.top_int
  in
  match Cvalue.Model.find_base_or_default base state with
  | `Value cells -> Cvalue.V_Offsetmap.fold forget cells state
  | `Top | `Bottom -> state

let builtin = "Frama_C_forget_cut_cells"

let () =
  Eva.Builtins.register_builtin builtin Cacheable @@ fun state args ->
  let pointer = snd (List.hd args) and length = snd (List.nth args 1) in
  let length = try Cvalue.V.project_ival length with Cvalue.V.Not_based_on_null -> Ival.top in
  let forget base offsets state =
    if Ival.cardinal_zero_or_one offsets && Ival.cardinal_zero_or_one length then state
    else forget_in base (Ival.add_int offsets length) (forget_in base offsets state)
  in
  States [ (try Cvalue.V.fold_topset_ok forget pointer state with Abstract_interp.Error_Top -> state) ]

let forget_cut_cells functions =
  let void_pointer = Compat.pointer_to Compat.void_type and size_type = Cil.theMachine.typeOfSizeOf in
  let callee =
    lazy
      (let parameters = [ ("p", void_pointer); ("n", size_type) ] and clauses = [ {|assigns \nothing|} ] in
       let kf = Libc_text.declare ~loc:Compat.unknown_loc ~errno:false "__cut" Compat.void_type parameters clauses in
       Eva.Parameters.use_builtin (Option.get kf) builtin;
       Kernel_function.get_vi (Option.get kf))
  and is_seen = Eva_padding.seen_at_other_types functions in
  let store kf stmt =
    let loc = Stmts.loc stmt
    and is_copy f = Funcs.is_libc f && List.mem (Funcs.name f) [ "memset"; "memcpy"; "memmove" ] in
    let nothing = ([], Cil.zero ~loc, lazy []) in
    match (Calls.args stmt, Calls.stores stmt) with
    | [ dest; _; n ], _ when List.exists is_copy (Pointer_graph.callees stmt) ->
      ([ dest ], n, lazy (Effects.of_call Bytewise stmt).writes)
    | _, [ ((Var _, offset), _) ] when Cil.isConstantOffset offset -> nothing
    | _, [ (lval, _) ] when is_seen kf lval -> (
        let written = lazy (Effects.of_lval Bytewise kf lval) in
        match (Cil.removeOffsetLval lval, Layout.size (Cil.typeOfLval lval)) with
        (* A bit-field may cut the cells that hold its first and its last byte. *)
        | (whole, Field (({ fbitfield = Some _; _ } as f), _)), _ ->
          let bytes = Compat.pointer_to Compat.char_type and first, width = Cil.fieldBitsOffset f in
          let start = Cil.mkCast ~newt:bytes (Cil.mkAddrOf ~loc whole) in
          let at bit = Cil.new_exp ~loc (BinOp (PlusPI, start, Cil.integer ~loc (bit / 8), bytes)) in
          ([ at first; at (first + width - 1) ], Cil.one ~loc, written)
        | _, Some size -> ([ Cil.mkAddrOrStartOf ~loc lval ], Cil.integer ~loc size, written)
        | _, None -> nothing)
    | _ -> nothing
  in
  let guarded kf stmt =
    let places, n, written = store kf stmt in
    let keep newt e = Eva_padding.kept_over kf ~like:stmt (Lazy.force written) (Cil.mkCast ~newt (Cil.copy_exp e)) in
    let guard dest =
      let before, args = List.split [ keep void_pointer dest; keep size_type n ] in
      let call = Compat.make_call ~loc:(Stmts.loc stmt) None (Lazy.force callee) args in
      (List.concat before, Stmts.fresh ~like:stmt (Instr call))
    in
    let before, after = List.split (List.map guard places) in
    if places == [] then None else Some (stmt, List.concat before @ (stmt :: after))
  in
  let of_function kf =
    match List.filter_map (guarded kf) (Funcs.statements kf) with
    | [] -> ()
    | changed -> Stmts.surround kf (fun stmt -> Option.value (List.assq_opt stmt changed) ~default:[ stmt ])
  in
  List.iter of_function functions
