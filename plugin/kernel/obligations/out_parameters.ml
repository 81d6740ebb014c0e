open Cil_types

let rec scalar_parts lval =
  match Compat.shape (Cil.typeOfLval lval) with
  | Comp { cstruct = true; cfields = Some fields; _ } ->
    List.concat_map (fun f -> scalar_parts (Cil.addOffsetLval (Field (f, NoOffset)) lval)) fields
  | Int _ | Enum _ | Float _ | Ptr _ -> [ lval ]
  | _ -> []

let target stmt =
  match (stmt.skind, Calls.of_stmt stmt) with
  | Instr (Set (lval, _, _)), _ -> Some lval
  | _, Some { result; _ } -> result
  | _ -> None

(* Ghost code changes none of these answers. A reload makes new functions, which may have the old numbers. *)
let remembered table ~meanwhile compute kf =
  match Kernel_function.Hashtbl.find_opt table kf with
  | Some (known, answer) when known == kf -> answer
  | _ ->
    Kernel_function.Hashtbl.replace table kf (kf, meanwhile);
    let answer = compute kf in
    Kernel_function.Hashtbl.replace table kf (kf, answer);
    answer

(* A copy of a structure, or of bytes, can undo an initialisation. *)
let may_uninitialise kf =
  let is_writable v = match Compat.shape v.vtype with Ptr cell -> not (Compat.is_const cell) | _ -> false in
  let copies stmt =
    match (stmt.skind, Calls.of_stmt stmt) with
    | Instr (Set (((Mem _, _) as lval), _, _)), _ ->
      scalar_parts lval <> [] && not (List.memq lval (scalar_parts lval))
    | Instr (Asm _), _ | _, Some { callee = Indirect _; _ } -> true
    | _, Some _ -> Stmts.is_alias stmt
    | _ -> false
  in
  if Funcs.is_user_code kf then List.exists copies (Funcs.statements kf)
  else List.exists is_writable (Kernel_function.get_formals kf)

let plain = Kernel_function.Hashtbl.create 64

(* Nor may it reach a recursion. *)
let rec is_plain kf =
  remembered plain ~meanwhile:false
    (fun kf -> (not (may_uninitialise kf)) && List.for_all is_plain (Calls.callees kf))
    kf

let returns_without kf writes =
  let seen = Cil_datatype.Stmt.Hashtbl.create 16 in
  let rec reaches stmt =
    (not (Cil_datatype.Stmt.Hashtbl.mem seen stmt || writes stmt))
    &&
    (Cil_datatype.Stmt.Hashtbl.add seen stmt ();
     match stmt.skind with Return _ -> true | _ -> List.exists reaches stmt.succs)
  in
  reaches (Kernel_function.find_first_stmt kf)

let pointee e = Cil.mkMem ~addr:e ~off:NoOffset
let summaries = Kernel_function.Hashtbl.create 64

let rec written kf = remembered summaries ~meanwhile:[] summarise kf

and summarise kf =
  let is_fixed v =
    not
      (v.vaddrof
       || List.exists
         (fun stmt -> match target stmt with Some (Var w, _) -> w == v | _ -> false)
         (Funcs.statements kf))
  in
  let is_pointer v = match Compat.shape v.vtype with Ptr _ -> true | _ -> false in
  match
    List.filter (fun v -> Funcs.is_user_code kf && is_pointer v && is_fixed v) (Kernel_function.get_formals kf)
  with
  | [] -> []
  | _ when not (is_plain kf) -> []
  | pointers ->
    let writes = List.map (fun stmt -> (stmt, Option.to_list (target stmt) @ passed_on stmt)) (Funcs.statements kf) in
    let always part =
      not
        (returns_without kf (fun stmt -> List.exists (Cil_datatype.LvalStructEq.equal part) (List.assq stmt writes)))
    in
    List.concat_map
      (fun v -> List.map (fun (_, offset) -> (v, offset)) (List.filter always (scalar_parts (pointee (Cil.evar v)))))
      pointers

and passed_on stmt =
  match Calls.of_stmt stmt with
  | Some { callee = Direct f; args; _ } ->
    let callee = Globals.Functions.get f in
    let formals = Kernel_function.get_formals callee in
    let given = if List.length formals = List.length args then List.combine formals args else [] in
    List.filter_map
      (fun (v, offset) -> Option.map (fun e -> Cil.addOffsetLval offset (pointee e)) (List.assq_opt v given))
      (written callee)
  | _ -> []

let written_by stmt = List.filter (function Var _, _ -> true | Mem _, _ -> false) (passed_on stmt)
let describe kf = List.map (fun (v, offset) -> "writes " ^ Show.lval (Mem (Cil.evar v), offset)) (written kf)
