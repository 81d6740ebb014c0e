open Cil_types

(* Beyond this many ranges, the whole object becomes unknown. *)
let most_ranges = 1024

(* Ranges run from the first to just past the last. *)
let rec between ~from size = function
  | [] -> if from < size then [ (from, size) ] else []
  | (first, past) :: rest ->
    (if from < first then [ (from, first) ] else []) @ between ~from:(max from past) size rest

(* In bytes. *)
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
  let bits (offset, _) = (fun (first, width) -> (first, first + width)) (Cil.bitsOffset typ offset) in
  let inside ((offset, init) as part) =
    let moved (first, past) = ((fst (bits part) / 8) + first, (fst (bits part) / 8) + past) in
    List.map moved (unspecified (Cil.typeOffset typ offset) init)
  in
  (* A list of values leaves the unused bits beside a bit-field too, and Eva forgets no less than a byte. *)
  let in_bytes (first, past) =
    let first, past =
      match init with Some (CompoundInit _) -> (first / 8, (past + 7) / 8) | _ -> ((first + 7) / 8, past / 8)
    in
    if first < past then Some (first, past) else None
  in
  let size = 8 * Option.value (Layout.size typ) ~default:0 in
  List.filter_map in_bytes (if has_gaps then between ~from:0 size (List.sort compare (List.map bits parts)) else [])
  @ List.concat_map inside parts

let bytes () = Compat.pointer_to (Layout.integer IUChar)

let forgetting ~like address typ ranges =
  let ranges =
    if List.compare_length_with ranges most_ranges > 0 then [ (0, Option.get (Layout.size typ)) ] else ranges
  in
  let cells (first, past) = Printf.sprintf "p[%d .. %d]" first (past - 1) in
  let frame = Printf.sprintf {|assigns %s \from \nothing|} (String.concat ", " (List.map cells ranges)) in
  let callee =
    Libc_text.declare ~loc:Compat.unknown_loc ~errno:false "__padding" Compat.void_type [ ("p", bytes ()) ] [ frame ]
  in
  Stmts.fresh ~like
    (Instr (Compat.make_call ~loc:(Stmts.loc like) None (Kernel_function.get_vi (Option.get callee)) [ address ]))

(* A store may change its own address, as in [t[t[0].k] = s]. *)
let kept_over kf ~like written value =
  let is_store_of v = function (Var w, _), _ -> w == v | _ -> false in
  let is_changed e =
    match e.enode with
    | Lval (Var v, NoOffset) when List.exists (is_store_of v) (Calls.stores like) -> true
    | Lval read -> Effects.any_meet (Effects.of_lval Bytewise kf read) written
    | _ -> false
  in
  if List.exists is_changed (Walk.evaluated (Walk.exp value)) then
    let loc = Stmts.loc like and kept = Cil.makeTempVar (Kernel_function.get_definition kf) (Cil.typeOf value) in
    ([ Stmts.fresh ~like (Instr (Set (Cil.var kept, value, loc))) ], Cil.evar ~loc kept)
  else ([], value)

(* The statements before the store and after it. *)
let around_store kf ~like lval ranges =
  let address = Cil.mkCast ~newt:(bytes ()) (Cil.mkAddrOrStartOf ~loc:(Stmts.loc like) lval) in
  let before, address = kept_over kf ~like (Effects.of_lval Bytewise kf lval) address in
  (before, [ forgetting ~like address (Cil.typeOfLval lval) ranges ])

let recast kf =
  let of_exp e =
    match e.enode with
    | CastE (typ, inner) when Layout.same typ (Cil.typeOf inner) || not (Layout.is_pointer (Cil.typeOf inner)) -> []
    | CastE (_, pointer) -> Effects.around (Points_to.of_exp Bytewise kf pointer)
    | _ -> []
  and of_result e = match e.enode with Lval _ -> Effects.around (Points_to.of_exp Bytewise kf e) | _ -> [] in
  let initialisers = List.map Uses.initialiser (Uses.of_functions [ kf ]).variables in
  List.concat_map of_exp (Walk.evaluated (Walk.all (Walk.body kf :: initialisers)))
  @ List.concat_map of_result (List.concat_map Pointer_graph.conversions (Funcs.statements kf))

let is_in_union kf ((host, _) as lval) =
  let is_union typ = match Compat.shape typ with Comp comp -> not comp.cstruct | _ -> false in
  let targets = match host with Mem e -> Points_to.of_exp Bytewise kf e | Var _ -> [] in
  Scalars.has_part is_union (Cil.typeOfLval lval)
  || Unions.along lval != []
  || List.exists (fun (target : Points_to.target) -> target.unions != []) targets

let seen_at_other_types functions =
  let is_among regions kf lval =
    is_in_union kf lval || Effects.any_meet (Effects.of_lval Bytewise kf lval) (Lazy.force regions)
  and recast = lazy (List.concat_map recast functions) in
  let aggregates lvals kf = List.filter (fun lval -> Layout.is_aggregate (Cil.typeOfLval lval)) (lvals kf) in
  let loaded kf = List.concat_map Stmts.loaded (Funcs.statements kf)
  and stored kf =
    List.map Cil.var (Kernel_function.get_formals kf)
    @ List.map fst (List.concat_map Calls.stores (Funcs.statements kf))
  in
  (* The copy of a structure has the cells of its source. *)
  let copies () =
    if not (List.exists (fun kf -> List.exists (is_among recast kf) (aggregates loaded kf)) functions) then []
    else List.concat_map (fun kf -> List.concat_map (Effects.of_lval Bytewise kf) (aggregates stored kf)) functions
  in
  is_among (lazy (Lazy.force recast @ copies ()))

let forget_after_stores functions =
  let is_seen = seen_at_other_types functions in
  let of_store kf ~like (lval, init) =
    let typ = Cil.typeOfLval lval in
    match
      if Layout.is_aggregate typ && Eva_meaning.has_padding typ && is_seen kf lval then unspecified typ init else []
    with
    | [] -> None
    | ranges -> Some (around_store kf ~like lval ranges)
  in
  let of_stmt kf stmt =
    let stored =
      match (stmt.skind, Calls.stores stmt) with
      | Instr (Local_init (v, AssignInit init, _)), _ -> Some (Cil.var v, Some init)
      | _, stores -> Option.map (fun (lval, _) -> (lval, None)) (List.nth_opt stores 0)
    in
    Option.map (fun (before, after) -> (stmt, before @ (stmt :: after))) (Option.bind stored (of_store kf ~like:stmt))
  in
  let of_function kf =
    let first = Kernel_function.find_first_stmt kf and body = (Kernel_function.get_definition kf).sbody in
    let of_formal v = Option.map snd (of_store kf ~like:first (Cil.var v, None)) in
    match
      (List.filter_map of_formal (Kernel_function.get_formals kf), List.filter_map (of_stmt kf) (Funcs.statements kf))
    with
    | [], [] -> ()
    | on_entry, changed ->
      body.bstmts <- List.concat on_entry @ body.bstmts;
      Stmts.surround kf (fun stmt -> Option.value (List.assq_opt stmt changed) ~default:[ stmt ])
  in
  List.iter of_function functions
