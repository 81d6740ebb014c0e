open Cil_types

(* Beyond this many ranges, the whole object becomes unknown. *)
let most_ranges = 1024

(* Ranges are of bytes, from the first to just past the last. *)
let rec between ~from size = function
  | [] -> if from < size then [ (from, size) ] else []
  | (first, past) :: rest ->
    (if from < first then [ (from, first) ] else []) @ between ~from:(max from past) size rest

let rec unspecified typ init =
  let cell k = (Index (Cil.integer ~loc:Compat.unknown_loc k, NoOffset), None) in
  let parts, has_gaps =
    match (init, Compat.shape typ, Layout.size typ) with
    | Some (CompoundInit (_, parts)), _, _ ->
      (List.map (fun (offset, part) -> (offset, Some part)) parts, not (Layout.is_array typ))
    | _, Comp ({ cstruct = true; _ } as comp), _ ->
      let is_sized f = Option.is_some (Layout.size f.ftype) in
      (List.map (fun f -> (Field (f, NoOffset), None)) (List.filter is_sized (Parts.members comp)), true)
    | _, Array (element, _), Some size when unspecified element None <> [] ->
      (List.init (min (most_ranges + 1) (size / Option.get (Layout.size element))) cell, false)
    | _ -> ([], false)
  in
  let held (offset, _) = (fun (first, width) -> (first / 8, (first + width + 7) / 8)) (Cil.bitsOffset typ offset) in
  let inside ((offset, init) as part) =
    let moved (first, past) = (fst (held part) + first, fst (held part) + past) in
    List.map moved (unspecified (Cil.typeOffset typ offset) init)
  in
  let size = Option.value (Layout.size typ) ~default:0 in
  (if has_gaps then between ~from:0 size (List.sort compare (List.map held parts)) else [])
  @ List.concat_map inside parts

let forgetting ~like lval init =
  let typ = Cil.typeOfLval lval and bytes = Compat.pointer_to (Layout.integer IUChar) and loc = Stmts.loc like in
  let call ranges =
    let cells (first, past) = Printf.sprintf "p[%d .. %d]" first (past - 1) in
    let frame = Printf.sprintf {|assigns %s \from \nothing|} (String.concat ", " (List.map cells ranges)) in
    let callee =
      Libc_text.declare ~loc:Compat.unknown_loc ~errno:false "__padding" Compat.void_type [ ("p", bytes) ] [ frame ]
    in
    let address = Cil.mkCast ~newt:bytes (Cil.mkAddrOrStartOf ~loc lval) in
    [
      Stmts.fresh ~like (Instr (Compat.make_call ~loc None (Kernel_function.get_vi (Option.get callee)) [ address ]));
    ]
  in
  match unspecified typ init with
  | [] -> []
  | ranges when List.compare_length_with ranges most_ranges > 0 -> call [ (0, Option.get (Layout.size typ)) ]
  | ranges -> call ranges

let recast kf =
  let of_exp e =
    match e.enode with
    | CastE (typ, inner) when Layout.is_pointer (Cil.typeOf inner) && not (Layout.same typ (Cil.typeOf inner)) ->
      Effects.around (Points_to.of_exp Bytewise kf inner)
    | _ -> []
  in
  List.concat_map of_exp (Walk.evaluated (Walk.body kf))

let forget_after_stores functions =
  let recast = lazy (List.concat_map recast functions) in
  let is_union typ = match Compat.shape typ with Comp comp -> not comp.cstruct | _ -> false in
  let after kf ~like (lval, init) =
    let typ = Cil.typeOfLval lval in
    let is_recast region = List.exists (Effects.may_overlap region) (Lazy.force recast) in
    let is_seen () =
      Scalars.has_part is_union typ
      || Unions.along lval != []
      || List.exists is_recast (Effects.of_lval Bytewise kf lval)
    in
    if Layout.is_aggregate typ && Eva_meaning.has_padding typ && is_seen () then forgetting ~like lval init else []
  in
  let stores stmt =
    match stmt.skind with
    | Instr (Local_init (v, AssignInit init, _)) -> [ (Cil.var v, Some init) ]
    | _ -> List.map (fun (lval, _) -> (lval, None)) (Calls.stores stmt)
  in
  let of_function kf =
    let first = Kernel_function.find_first_stmt kf and body = (Kernel_function.get_definition kf).sbody in
    let formals = List.map (fun v -> (Cil.var v, None)) (Kernel_function.get_formals kf) in
    let on_entry = List.concat_map (after kf ~like:first) formals
    and added =
      List.map (fun stmt -> (stmt, List.concat_map (after kf ~like:stmt) (stores stmt))) (Funcs.statements kf)
    in
    match (on_entry, List.filter (fun (_, calls) -> calls != []) added) with
    | [], [] -> ()
    | _, added ->
      body.bstmts <- on_entry @ body.bstmts;
      Stmts.insert_after kf (fun stmt -> Option.value (List.assq_opt stmt added) ~default:[])
  in
  List.iter of_function functions
