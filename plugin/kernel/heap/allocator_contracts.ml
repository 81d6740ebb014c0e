open Cil_types

let sprintf = Printf.sprintf
let has_size typ = match Cil.bitsSizeOf typ with bits -> bits > 0 | exception Cil.SizeOfError _ -> false

(* A block that is used at no one type is taken for bytes. *)
let cell_type (call : Compat.call) =
  let of_lval lval = Void_flow.pointee (Cil.new_exp ~loc:Compat.unknown_loc (Lval lval)) in
  match Option.bind call.result of_lval with Some typ when has_size typ -> typ | _ -> Layout.integer IChar

let rec zero ~depth place typ =
  match Compat.shape typ with
  | Int _ | Enum _ | Float _ -> [ place ^ " == 0" ]
  | Ptr _ -> [ place ^ " == \\null" ]
  | Comp { cstruct = true; cfields = Some fields; _ } ->
    let of_field f = if f.fname = Cil.missingFieldName then [] else zero ~depth (place ^ "." ^ f.fname) f.ftype in
    List.concat_map of_field fields
  | Array (cell, Some length) when Option.is_some (Cil.constFoldToInt length) ->
    each ~depth place (Z.to_string (Option.get (Cil.constFoldToInt length))) cell
  | _ -> []

and each ~depth array count cell =
  let k = sprintf "__k%d" depth in
  List.map
    (sprintf "\\forall integer %s; 0 <= %s < %s ==> %s" k k count)
    (zero ~depth:(depth + 1) (sprintf "%s[%s]" array k) cell)

let on_success claims = List.map (sprintf "ensures \\result != \\null ==> (%s);") claims
let cells bytes = sprintf "(%s) / sizeof(*\\result)" bytes

let allocation ~with_length bytes =
  let length = sprintf "(%s) %% sizeof(*\\result) == 0 ==> \\block_length(\\result) == %s" bytes bytes in
  "allocates \\result;"
  :: on_success (sprintf "\\fresh(\\result, %s)" bytes :: (if with_length then [ length ] else []))

let release p = [ sprintf "requires freeable: %s == \\null || \\freeable(%s);" p p; sprintf "frees %s;" p ]
let ends p = sprintf "%s != \\null ==> \\allocable(%s)" p p

(* The new block's cells are not assigned: nothing was known of them, so they may have held these values all along. *)
let clauses ~with_length (kind : Allocator.t) cell formals =
  let allocation = allocation ~with_length in
  match (kind, formals) with
  | Malloc, [ size ] -> allocation size
  | Calloc, [ count; size ] ->
    let bytes = sprintf "%s * %s" count size in
    let most = Z.to_string (Cil.max_unsigned_number (Cil.bitsSizeOf (Compat.pointer_to cell))) in
    let initialised = sprintf "\\initialized(\\result + (0 .. %s - 1))" (cells bytes) in
    allocation bytes
    @ on_success (sprintf "%s <= %s" bytes most :: initialised :: each ~depth:0 "\\result" (cells bytes) cell)
  | Realloc, [ p; size ] ->
    let kept = sprintf "\\forall integer __k; 0 <= __k < %s && \\valid{Pre}(%s + __k) ==> %s" (cells size) p in
    release p @ allocation size
    @ on_success
      [
        ends p;
        kept (sprintf "\\result[__k] == \\old(%s[__k])" p);
        kept (sprintf "\\initialized{Pre}(%s + __k) ==> \\initialized(\\result + __k)" p);
      ]
    (* With size 0, the old block may be freed although the result is null. *)
    @ [ sprintf "ensures \\result == \\null && %s != \\null && %s > 0 ==> \\freeable(%s);" p size p ]
  | Free, [ p ] -> release p @ [ sprintf "ensures %s;" (ends p) ]
  | (Malloc | Calloc | Realloc | Free), _ -> invalid_arg "Allocator_contracts.clauses"

let declare ~with_length (kind : Allocator.t) original cell =
  let pointer = Compat.pointer_to cell and loc = Funcs.loc original in
  let formal v = (v.vname, if kind = Realloc && Layout.reaches_void v.vtype then pointer else v.vtype) in
  let formals = List.map formal (Kernel_function.get_formals original) in
  let typ = Heap_compat.function_type (if kind = Free then Compat.void_type else pointer) formals in
  let v = Cil.makeGlobalVar ~loc (Funcs.name original) typ in
  Cil.setFormalsDecl v typ;
  Globals.Functions.replace_by_declaration (Cil.empty_funspec ()) v loc;
  let kf = Globals.Functions.get v in
  let requires, others =
    List.partition (Basics.starts_with ~prefix:"requires") (clauses ~with_length kind cell (List.map fst formals))
  in
  let spec = Acsl_parse.contract kf (String.concat " " (requires @ ("assigns \\nothing;" :: others))) in
  Annotations.add_behaviors Clause.emitter kf spec.spec_behavior;
  v

let specialise kf =
  let is_length t = match t.term_node with Tblock_length _ -> true | _ -> false in
  let declare = declare ~with_length:(List.exists is_length (Walk.terms (Uses.with_logic kf))) in
  let of_site (stmt, callee) =
    match (Allocator.of_function callee, Calls.of_stmt stmt, stmt.skind) with
    | Some kind, Some call, Instr (Local_init (v, ConsInit (_, args, how), loc)) ->
      stmt.skind <- Instr (Local_init (v, ConsInit (declare kind callee (cell_type call), args, how), loc))
    | Some kind, Some ({ callee = Direct _; _ } as call), _ ->
      let f = declare kind callee (cell_type call) in
      stmt.skind <- Instr (Compat.make_call ~loc:(Stmts.loc stmt) call.result f call.args)
    | _ -> ()
  in
  List.iter of_site (Calls.sites kf)
