open Cil_types

(* WP reads each byte as a signed char. In an unsigned cell that is a contradiction, from which all follows. *)
let has_high_byte = String.exists (fun c -> Char.code c > 127)
let codes text = List.map Char.code (List.of_seq (String.to_seq text))

(* It also copies a literal to a local array as if the two had one length. *)
let listed v text =
  match Ast_types.unroll_node v.vtype with
  | TArray (cell, Some size) -> (
      match (Ast_types.unroll_node cell, Option.map Z.to_int (Cil.constFoldToInt size)) with
      | TInt kind, Some size when (not v.vglob) || has_high_byte text || String.length text >= size ->
        let loc = v.vdecl in
        let one index code =
          (Index (Cil.integer ~loc index, NoOffset), SingleInit (Cil.kinteger64 ~loc ~kind (Z.of_int code)))
        in
        Some (CompoundInit (v.vtype, List.mapi one (List.filteri (fun index _ -> index < size) (codes text @ [ 0 ]))))
      | _ -> None)
  | _ -> None

let spell_out file =
  let literals = Hashtbl.create 64 in
  let in_local stmt =
    match stmt.skind with
    | Instr (Local_init (v, AssignInit (SingleInit { enode = Lval (Var literal, NoOffset); _ }), loc)) ->
      Option.bind (Hashtbl.find_opt literals literal.vid) (listed v)
      |> Option.iter (fun init -> stmt.skind <- Instr (Local_init (v, AssignInit init, loc)))
    | _ -> ()
  in
  let locals =
    object
      inherit Cil.nopCilVisitor

      method! vstmt stmt =
        in_local stmt;
        Cil.DoChildren
    end
  in
  let in_variable = function
    | GVar (v, { init = Some (StrInit (Str text)) }, _) when Ast_info.is_string_literal v ->
      Hashtbl.replace literals v.vid text
    | GVar (v, ({ init = Some (StrInit (Str text)) } as info), _) ->
      Option.iter (fun init -> info.init <- Some (CInit init)) (listed v text)
    | _ -> ()
  in
  List.iter in_variable file.globals;
  List.iter (function GFun (f, _) -> ignore (Cil.visitCilBlock locals f.sbody) | _ -> ()) file.globals

(* A literal must stay a string, and WP takes a wide one's values as they are. *)
let with_true_bytes translate =
  let widen _ info restored =
    match info.init with
    | Some (StrInit (Str text)) when has_high_byte text && not (Cil.isSigned IChar) ->
      let narrow = info.init in
      info.init <- Some (StrInit (Wstr (List.map Int64.of_int (codes text))));
      (info, narrow) :: restored
    | _ -> restored
  in
  let restored = Globals.Vars.fold widen [] in
  Fun.protect translate ~finally:(fun () -> List.iter (fun (info, narrow) -> info.init <- narrow) restored)
