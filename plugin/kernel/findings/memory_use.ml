open Cil_types

let rec same_layout a b =
  match (Compat.shape a, Compat.shape b) with
  | Int a, Int b -> a = b
  | Enum { ekind; _ }, Int kind | Int kind, Enum { ekind; _ } -> ekind = kind
  | Enum a, Enum b -> a.ekind = b.ekind
  | Float a, Float b -> a = b
  | Ptr a, Ptr b | Array (a, _), Array (b, _) -> same_layout a b
  | Comp a, Comp b -> a.ckey = b.ckey
  | Fun (a, these), Fun (b, those) ->
    List.length these = List.length those && List.for_all2 same_layout (a :: these) (b :: those)
  | Void, Void | Opaque, Opaque -> true
  | _ -> false

(* A pointer to an object also points to its first cell or member. *)
let rec starts_with whole part =
  same_layout whole part
  ||
  match Compat.shape whole with
  | Array (cell, _) -> starts_with cell part
  | Comp { cstruct = true; cfields = Some (first :: _); _ } -> starts_with first.ftype part
  | _ -> false

let is_void typ = Compat.shape typ = Void
let rec is_null e = Cil.isZero e || match e.enode with CastE (_, inner) -> is_null inner | _ -> false

(* The pointer's type before any casts to [void *] around it. *)
let rec original_type e =
  match (e.enode, Compat.shape (Cil.typeOf e)) with
  | CastE (_, inner), Ptr target when is_void target -> original_type inner
  | _ -> Cil.typeOf e

let reinterprets ~fresh ~from target =
  match (Compat.shape from, Compat.shape target) with
  | _, Ptr wanted when is_void wanted -> false
  | Ptr had, Ptr _ when is_void had -> not fresh
  | Ptr had, Ptr wanted -> not (starts_with had wanted)
  | (Int _ | Enum _), Ptr _ -> true
  | _ -> false

let allocates stmt =
  List.exists
    (fun f -> Funcs.is_libc f && List.mem (Funcs.name f) [ "malloc"; "calloc"; "realloc" ])
    (Calls.targets stmt)

let casts kf =
  let result_of stmt =
    match Calls.of_stmt stmt with
    | Some { result = Some (Var v, NoOffset); _ } when allocates stmt -> Some v
    | _ -> None
  in
  let allocated = List.filter (fun v -> v.vtemp) (List.filter_map result_of (Funcs.statements kf)) in
  let in_stmt stmt =
    let cast ~fresh from target =
      if reinterprets ~fresh ~from target then
        Some
          (Finding.at kf stmt
             ~detail:(Printf.sprintf "%s is cast to %s" (Show.typ from) (Show.typ target))
             Pointer_cast)
      else None
    in
    let of_exp e =
      match e.enode with
      | CastE (target, inner) when not (is_null inner) ->
        let fresh = match inner.enode with Lval (Var v, NoOffset) -> List.memq v allocated | _ -> false in
        cast ~fresh (original_type inner) target
      | _ -> None
    in
    let of_result =
      match (Calls.of_stmt stmt, Calls.targets stmt) with
      | Some { result = Some lval; _ }, [ callee ] ->
        cast ~fresh:(allocates stmt) (Kernel_function.get_return_type callee) (Cil.typeOfLval lval)
      | _ -> None
    in
    Basics.take 1 (Option.to_list of_result @ List.rev (List.filter_map of_exp (Stmts.evaluated stmt)))
  in
  List.concat_map in_stmt (Funcs.statements kf)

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

let findings kf = casts kf @ unions kf @ List.filter_map (opaque kf) (Funcs.statements kf)
let reinterprets_memory kf = casts kf <> [] || mentioned kf <> []
