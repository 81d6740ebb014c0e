open Cil_types

type call = location * string * exp list

let calls = ref []
let take () = Fun.protect ~finally:(fun () -> calls := []) (fun () -> !calls)

(* The places of the arguments that are members, with no cast in the source. *)
let members = Per_load.table ()

let () =
  let note (e : Cabs.expression) =
    match (C_syntax.bare e).expr_node with
    | MEMBEROF _ | MEMBEROFPTR _ ->
      let loc = (C_syntax.bare e).expr_loc in
      Hashtbl.add members (Compat.offset_of_loc loc) loc
    | _ -> ()
  in
  let expression (e : Cabs.expression) = match e.expr_node with CALL (_, args, _) -> List.iter note args | _ -> () in
  Frontc.add_syntactic_transformation (Cabsvisit.visitCabsFile (C_syntax.reader ~expression ()))

(* A bit-field that fits an [int] is promoted to one, whatever its declared type (C17 6.3.1.1p2). Frama-C converts a
   [long] one to [long]. *)
let promoted e =
  let member = Cil.stripCasts e and bits = Cil.bitsSizeOfInt IInt in
  let typ = Cil.typeOf member and is_bare loc = List.memq loc (Hashtbl.find_all members (Compat.offset_of_loc loc)) in
  match Scalars.integer_kind typ with
  | Some kind when Cil.bitsSizeOfInt kind > bits && Cil.bitsSizeOfBitfield typ <= bits && is_bare member.eloc ->
    let is_unsigned = Cil.bitsSizeOfBitfield typ = bits && not (Cil.isSigned kind) in
    Some (Cil.new_exp ~loc:e.eloc (CastE (Layout.integer (if is_unsigned then IUInt else IInt), member)))
  | _ -> None

let () =
  let of_stmt stmt =
    match Calls.of_stmt stmt with
    | Some { callee = Direct f; args; _ } ->
      let _, parameters, is_variadic, _ = Cil.splitFunctionTypeVI f in
      let extra = List.filteri (fun rank _ -> rank >= List.length (Cil.argsToList parameters)) args in
      let exp e = if List.memq e extra then promoted e else None in
      if is_variadic then Stmts.rewrite (Walk.rewriter ~exp ()) stmt;
      if is_variadic && not f.vdefined then Some (Stmts.loc stmt, f.vname, Calls.args stmt) else None
    | _ -> None
  in
  let of_global = function
    | GFun ({ sbody; _ }, _) -> List.filter_map of_stmt (Walk.statements (Walk.all (List.map Walk.stmt sbody.bstmts)))
    | _ -> []
  in
  let category = File.register_code_transformation_category in
  File.add_code_transformation_before_cleanup ~before:[ category "variadic" ] (category "ast-utils-formats")
  @@ fun file -> calls := List.concat_map of_global file.globals
