open Cil_types

let sprintf = Printf.sprintf

(* A block that is used at no one type is taken for bytes. *)
let cell_type (call : Compat.call) =
  let of_lval lval = Void_flow.pointee (Cil.new_exp ~loc:Compat.unknown_loc (Lval lval)) in
  match Option.bind call.result of_lval with
  | Some typ when Layout.size typ <> None -> typ
  | _ -> Layout.integer IChar

let cells bytes = sprintf "(%s) / sizeof(*\\result)" bytes

(* WP cannot compare two structures that end in a flexible array, so this names its cells and their scalar members. *)
let kept_by_parts flexible =
  let kept part =
    let now = "\\result->" ^ part and before = "ptr->" ^ part in
    sprintf
      "\\valid{Pre}(&%s) && \\valid(&%s) ==> %s == \\old(%s) && (\\initialized{Pre}(&%s) ==> \\initialized(&%s))"
      before now now before before now
  and is_scalar f = f.fbitfield = None && not (Layout.is_aggregate f.ftype) in
  ("\\forall integer __k; 0 <= __k ==> " ^ kept (flexible.fname ^ "[__k]"))
  :: List.map (fun f -> kept f.fname) (List.filter is_scalar (Layout.members flexible.fcomp))

(* The new block's cells are not assigned: nothing was known of them, so they may have held these values all along. *)
let on_success ~with_length (kind : Allocator.t) cell =
  let length bytes =
    if with_length then [ sprintf "(%s) %% sizeof(*\\result) == 0 ==> \\block_length(\\result) == %s" bytes bytes ]
    else []
  in
  match kind with
  | Malloc -> length "size"
  | Calloc ->
    let zeroes =
      Cells.for_each { pointer = "\\result"; cell; size = Term "nmemb * size" } (fun part ->
          Some (Cells.is_zero part "\\result"))
    in
    (sprintf "\\initialized(\\result + (0 .. %s - 1))" (cells "nmemb * size") :: zeroes) @ length "nmemb * size"
  | Realloc -> (
      match Liveness.flexible_member cell with
      | Some (flexible, _) -> kept_by_parts flexible @ length "size"
      | None ->
        let kept = sprintf "\\forall integer __k; 0 <= __k < %s && \\valid{Pre}(ptr + __k) ==> %s" (cells "size") in
        kept "\\result[__k] == \\old(ptr[__k])"
        :: kept "\\initialized{Pre}(ptr + __k) ==> \\initialized(\\result + __k)"
        :: length "size")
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
  |> Option.get

let specialise kf =
  let is_length t = match t.term_node with Tblock_length _ -> true | _ -> false in
  let declare = declare ~with_length:(List.exists is_length (Walk.terms (Uses.with_logic kf))) in
  let of_site (stmt, callee) =
    match (Allocator.of_function callee, Calls.of_stmt stmt) with
    | Some kind, Some ({ callee = Direct _; _ } as call) ->
      Libc_text.redirect stmt call.result (declare kind callee (cell_type call)) call.args
    | _ -> ()
  in
  List.iter of_site (Calls.sites kf)
