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

let cells bytes = sprintf "(%s) / sizeof(*\\result)" bytes

(* The new block's cells are not assigned: nothing was known of them, so they may have held these values all along. *)
let on_success ~with_length (kind : Allocator.t) cell =
  let length bytes =
    if with_length then [ sprintf "(%s) %% sizeof(*\\result) == 0 ==> \\block_length(\\result) == %s" bytes bytes ]
    else []
  in
  match kind with
  | Malloc -> length "size"
  | Calloc ->
    let count = cells "nmemb * size" in
    (sprintf "\\initialized(\\result + (0 .. %s - 1))" count :: each ~depth:0 "\\result" count cell)
    @ length "nmemb * size"
  | Realloc ->
    let kept = sprintf "\\forall integer __k; 0 <= __k < %s && \\valid{Pre}(ptr + __k) ==> %s" (cells "size") in
    kept "\\result[__k] == \\old(ptr[__k])"
    :: kept "\\initialized{Pre}(ptr + __k) ==> \\initialized(\\result + __k)"
    :: length "size"
  | Free -> []

let declare ~with_length (kind : Allocator.t) original cell =
  let pointer = Compat.pointer_to cell and loc = Libc_contracts.place original in
  let formal name v = (name, if kind = Realloc && Layout.reaches_void v.vtype then pointer else v.vtype) in
  let names = (Option.get (Libc_table.contract original)).parameters in
  let clauses =
    Libc_table.typeless_clauses original
    @ List.map (sprintf "ensures \\result != \\null ==> (%s)") (on_success ~with_length kind cell)
  in
  Libc_text.declare ~loc ~errno:(Libc_contracts.tracks_errno ()) (Funcs.name original)
    (if kind = Free then Compat.void_type else pointer)
    (List.map2 formal names (Kernel_function.get_formals original))
    clauses
  |> Option.get |> Kernel_function.get_vi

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
