open Cil_types

let rewritten : Finding.t Kernel_function.Hashtbl.t = Kernel_function.Hashtbl.create 8
let findings kf = List.rev (Kernel_function.Hashtbl.find_all rewritten kf)

type site = { cast : exp; address : exp; whole : typ; byte : typ }

(* A pointer is taken to lead to one object, and the guards then catch a use of more. Text has no such size. *)
let object_at address =
  match (address.enode, Layout.target (Cil.typeOf address)) with
  | (StartOf lval | AddrOf lval), _ -> Some (Cil.typeOfLval lval)
  | _, Some cell when not (Scalars.is_byte cell) -> Some cell
  | _ -> None

let site cast =
  let address = Init_flow.uncast cast in
  let byte =
    match Layout.target (Cil.typeOf cast) with
    | Some cell when Layout.is_void cell -> Void_flow.sole_use (Void_flow.of_exp cast)
    | cell -> cell
  in
  match if address == cast || Compat.is_string_literal address then (None, None) else (byte, object_at address) with
  | Some byte, Some whole
    when Scalars.is_byte byte
      && Option.is_some (Layout.size whole)
      && not (Layout.holds whole byte || Scalars.has_volatile whole) ->
    Some { cast; address; whole; byte }
  | _ -> None

(* [Byte_calls] types the arguments of memcpy and its kin. *)
let sites stmt =
  let is_typed_later e =
    match (Calls.of_stmt stmt, Calls.targets stmt) with
    | Some { args; _ }, [ callee ] when Funcs.is_libc callee && Funcs.untyped_formals (Funcs.name callee) <> [] ->
      List.exists (fun arg -> Init_flow.uncast arg == Init_flow.uncast e) args
    | _ -> false
  in
  let is_cast e = match e.enode with CastE _ -> not (is_typed_later e) | _ -> false in
  let all = if stmt.ghost then [] else List.filter_map site (List.filter is_cast (Stmts.evaluated stmt)) in
  Basics.unique_by (fun site -> site.address.eid) all

let void_pointer () = Compat.pointer_to Compat.void_type
let size_type () = Cil.typeOf (Cil.new_exp ~loc:Compat.unknown_loc (SizeOf Compat.int_type))

let memcpy () =
  let declare () =
    Libc_text.declare ~loc:Compat.unknown_loc ~errno:false "memcpy" (void_pointer ())
      [ ("dest", void_pointer ()); ("src", void_pointer ()); ("n", size_type ()) ]
      [ {|assigns \nothing|} ]
  in
  match Funcs.find_opt "memcpy" with None -> declare () | Some kf -> if Funcs.is_libc kf then Some kf else None

let is_unwritten kf stmt site =
  match site.address.enode with
  | (AddrOf ((Var v, _) as lval) | StartOf ((Var v, _) as lval)) when not (v.vglob || v.vformal) ->
    let flow = Init_calls.flow kf in
    not (List.for_all (Parts.Known.covers (flow.known stmt)) (flow.parts stmt lval))
  | _ -> false

let replace kf stmt site (extent : View_extent.t) memcpy =
  let loc = Stmts.loc stmt and size = Option.get (Layout.size site.whole) in
  let has_value = not (extent.is_written && is_unwritten kf stmt site) in
  let typ = Array_compat.array_of (Cil.typeDeepDropAllAttributes site.byte) (Cil.integer ~loc size) in
  let copy = Cil.makeLocalVar (Kernel_function.get_definition kf) ~scope:extent.block ~loc "bytes" typ in
  let bytes () = Cil.mkAddrOrStartOf ~loc (Cil.var copy) and original () = Cil.copy_exp site.address in
  let copying dest src =
    let args =
      List.map (Cil.mkCast ~newt:(void_pointer ())) [ dest; src ]
      @ [ Cil.mkCast ~newt:(size_type ()) (Cil.integer ~loc size) ]
    in
    [ Stmts.fresh ~like:stmt (Instr (Compat.make_call ~loc None (Kernel_function.get_vi memcpy) args)) ]
  in
  let exp e = if e == site.cast then Some (Cil.mkCast ~newt:(Cil.typeOf e) (bytes ())) else None in
  copy.vaddrof <- true;
  Stmts.rewrite (Walk.rewriter ~exp ()) stmt;
  Stmts.insert_after kf (fun other ->
      if other == extent.last && extent.is_written then copying (original ()) (bytes ()) else []);
  Stmts.insert_before kf (fun other ->
      if other == extent.first && has_value then copying (bytes ()) (original ()) else []);
  Init_calls.refresh kf

let follow_one kf earlier stmt =
  let followed ({ cast; address; whole; _ } as site) =
    match View_extent.find kf stmt ~cast ~address ~whole with
    | Some extent when not (List.exists (View_extent.conflict (extent, address, whole)) !earlier) -> Some (site, extent)
    | _ -> None
  in
  let apply (site, extent) memcpy =
    let detail =
      Printf.sprintf "%s is cast to %s" (Show.typ (Cil.typeOf site.address)) (Show.typ (Cil.typeOf site.cast))
    in
    Kernel_function.Hashtbl.add rewritten kf (Finding.at kf stmt ~detail Bytes_forgotten);
    earlier := (extent, site.address, site.whole) :: !earlier;
    replace kf stmt site extent memcpy
  in
  Option.bind (List.find_map followed (sites stmt)) (fun found -> Option.map (apply found) (memcpy ()))

(* A view that was followed may have stood in the way of another. *)
let rewrite kf =
  let earlier = ref [] in
  while List.filter_map (follow_one kf earlier) (Funcs.statements kf) <> [] do () done
