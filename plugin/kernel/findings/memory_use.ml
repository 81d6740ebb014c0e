open Cil_types

let rec members = function
  | NoOffset -> []
  | Field (f, rest) -> (if f.fcomp.cstruct then [] else [ f ]) @ members rest
  | Index (_, rest) -> members rest

let members_in piece = List.rev (List.filter (fun f -> not f.fcomp.cstruct) (Walk.fields piece))

let rec initialised = function
  | SingleInit _ -> []
  | CompoundInit (_, parts) -> List.concat_map (fun (offset, part) -> members offset @ initialised part) parts

(* A member is written by an assignment or initialiser, or through its address. *)
let writes stmt =
  let escaping e = match e.enode with AddrOf (_, offset) | StartOf (_, offset) -> members offset | _ -> [] in
  let assigned =
    match (stmt.skind, Calls.of_stmt stmt) with
    | Instr (Set ((_, offset), _, _)), _ | _, Some { result = Some (_, offset); _ } -> members offset
    | Instr (Local_init (_, AssignInit init, _)), _ -> List.rev (initialised init)
    | _ -> []
  in
  let frame callee =
    Walk.all (List.map (fun b -> Walk.assigns b.b_assigns) (Compat.written_spec callee).spec_behavior)
  in
  assigned
  @ List.concat_map escaping (List.rev (Walk.expressions (Walk.own stmt)))
  @ List.concat_map (fun callee -> members_in (frame callee)) (Calls.targets stmt)

let mentioned kf = members_in (Uses.with_logic kf)

(* WP keeps the members of a union apart, so a write to one leaves the others' old values. *)
let unions kf =
  match mentioned kf with
  | [] -> []
  | mentioned ->
    let overlap stmt written =
      let other f = f.fcomp.ckey = written.fcomp.ckey && f.fname <> written.fname in
      let finding f =
        let detail =
          Printf.sprintf "members %s and %s of union %s overlap" written.fname f.fname f.fcomp.corig_name
        in
        (f.fcomp.ckey, Finding.at kf stmt ~detail Union_overlap)
      in
      Option.map finding (List.find_opt other mentioned)
    in
    let all = List.concat_map (fun stmt -> List.filter_map (overlap stmt) (writes stmt)) (Stmts.all kf) in
    List.map snd (Basics.unique_by fst all)

let opaque kf stmt =
  match (stmt.skind, Calls.of_stmt stmt) with
  | Instr (Asm _), _ -> Some (Finding.at kf stmt ~subject:(Show.with_printer Printer.pp_stmt stmt) Inline_asm)
  | _, Some { callee = Indirect _; _ } -> Some (Finding.at kf stmt Indirect_call)
  | _ -> None

let findings kf = Pointer_casts.findings kf @ unions kf @ List.filter_map (opaque kf) (Funcs.statements kf)
let reinterprets_memory kf = Pointer_casts.findings kf <> [] || mentioned kf <> []
