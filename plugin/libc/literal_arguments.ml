open Cil_types

(* Only the start of a longer literal is spelled out. *)
let most_characters = 32

let facts ~with_length text =
  let size = String.length text in
  (* The kernel's own conversion takes [char] to be signed on every target. *)
  let value c = if Char.code c > 127 && Cil.isSigned IChar then Char.code c - 256 else Char.code c in
  let character k = Printf.sprintf "s[%d] == %d" k (if k = size then 0 else value text.[k]) in
  let length = Printf.sprintf "strlen(s) == %d" (Option.value (String.index_opt text '\000') ~default:size) in
  (Printf.sprintf {|\valid_read(s + (0 .. %d))|} size :: (if with_length then [ length ] else []))
  @ List.init (1 + min most_characters size) character

(* What only prints or opens a literal needs none of this. *)
let reads_characters callee =
  let prefixes = [ "str"; "mem"; "mbs"; "sprintf"; "snprintf"; "sscanf"; "fwrite"; "perror" ] in
  List.exists (fun prefix -> Basics.starts_with ~prefix (Funcs.name callee)) prefixes
  && Libc_contracts.is_trusted callee

let literals (stmt, callee) =
  let of_argument formal e =
    match Compat.literal_text e with
    | Some text when formal.vname <> "format" -> [ (stmt, callee, Cil.stripCasts e, text) ]
    | _ -> []
  in
  match (Calls.of_stmt stmt, Kernel_function.get_formals callee) with
  | Some { args; _ }, formals when reads_characters callee && List.length args = List.length formals ->
    List.concat (List.map2 of_argument formals args)
  | _ -> []

(* A literal in an annotation is another object than the same text in code. So the very expression that the call has
   goes first to a function that does nothing, and whose postcondition describes it. *)
let description (stmt, callee, e, text) =
  let with_length = List.exists (fun info -> info.l_var_info.lv_name = "strlen") (Uses.of_contract callee).logic in
  let clauses = [ {|assigns \nothing|}; "ensures " ^ String.concat " && " (facts ~with_length text) ] in
  let call described =
    let instr = Compat.make_call ~loc:(Stmts.loc stmt) None (Kernel_function.get_vi described) [ e ] in
    (stmt, Stmts.fresh ~like:stmt (Instr instr))
  in
  let loc = Libc_contracts.place callee in
  Option.map call (Libc_text.declare ~loc ~errno:false "__literal" Compat.void_type [ ("s", Cil.typeOf e) ] clauses)

let describe kf =
  match List.filter_map description (List.concat_map literals (Calls.sites kf)) with
  | [] -> ()
  | added ->
    Stmts.insert_before kf (fun stmt ->
        List.filter_map (fun (at, fresh) -> if at == stmt then Some fresh else None) added)
