open Cil_types

type call = { stmt : stmt; callee : kernel_function; result : lval option; args : (string * exp) list }

let calls kf =
  let of_site (stmt, callee) =
    match (Calls.of_stmt stmt, Libc_table.contract callee) with
    | Some { callee = Direct f; result; args }, Some { parameters; _ }
      when Funcs.untyped_formals f.vname <> []
        && Libc_contracts.is_trusted callee
        && List.length args = List.length parameters ->
      Some { stmt; callee; result; args = List.combine parameters args }
    | _ -> None
  in
  List.filter_map of_site (Calls.sites kf)

let target e = Layout.target (Cil.typeOf e)

(* The argument without its casts. A pointer to an array stands for its first cell, and a [void *] for the one type
   behind it, or else [char]. *)
let rec typed e =
  match (e.enode, Option.map Compat.shape (target e)) with
  | CastE (_, inner), _ when Option.is_some (target inner) -> typed inner
  | AddrOf lval, Some (Array _) -> Cil.new_exp ~loc:e.eloc (StartOf lval)
  | _, Some Void ->
    let cell = Option.value (Void_flow.pointee e) ~default:Compat.char_type in
    Cil.mkCast ~newt:(Compat.pointer_to cell) e
  | _ -> e

let cell call pointer = Option.get (target (typed (List.assoc pointer call.args)))
let untyped call = Funcs.untyped_formals (Funcs.name call.callee)
let has_sizes call = List.for_all (fun pointer -> Layout.size (cell call pointer) <> None) (untyped call)

let findings kf =
  let of_call call =
    let name = Funcs.name call.callee in
    let refuse why instead =
      Some (Finding.unsupported ~owner:kf ~why ~instead (Stmts.loc call.stmt) (Stmts.head call.stmt))
    in
    let forges_bool () =
      Cells.holds_bool (cell call "dest")
      && not (name <> "fread" && Layout.identical (cell call "dest") (cell call "src"))
    in
    if not (has_sizes call) then
      refuse (name ^ " is given a pointer to a type with no size") "Complete the type, or pass a pointer to bytes."
    else if List.mem name [ "memcpy"; "memmove"; "fread" ] && forges_bool () then
      refuse (name ^ " may give a _Bool a byte that is neither 0 nor 1") "Copy into an integer, and convert that."
    else None
  in
  List.filter_map of_call (calls kf)

let constant call name = Cil.constFoldToInt (List.assoc name call.args)

let cells call pointer : Cells.t =
  let factors = Byte_contracts.factors (Funcs.name call.callee) in
  let known = List.filter_map (constant call) factors in
  let size : Cells.size =
    if List.length known = List.length factors then Known (List.fold_left Z.mul Z.one known)
    else Term (String.concat " * " factors)
  in
  { pointer; cell = cell call pointer; size }

let clauses ~guarded kf call ~result =
  let is_of_strings info = List.mem info.l_var_info.lv_name [ "strlen"; "memcmp" ] in
  let of_strings = List.exists is_of_strings (Uses.of_functions [ kf ]).logic in
  let initialised pointer =
    Printf.sprintf {|requires initialization_%s: \initialized(%s)|} pointer (Cells.touched (cells call pointer))
  in
  let compared =
    if guarded || not (List.mem (Funcs.name call.callee) [ "memcmp"; "memchr" ]) then [] else untyped call
  in
  let is_shared clause = Basics.starts_with ~prefix:"requires" clause || Libc_table.sets_errno clause in
  if has_sizes call then
    Byte_contracts.clauses (Funcs.name call.callee) ~cells:(cells call) ~result ~constant:(constant call) ~of_strings
      ~guarded
    @ List.map initialised compared
    @ List.filter is_shared (Libc_table.typeless_clauses call.callee)
  else [ {|assigns \nothing|} ]

(* So that its goal and Eva's verdict on the original have one marker. *)
let describe_as_original original spec =
  let requires spec = List.concat_map (fun b -> b.b_requires) spec.spec_behavior in
  let label p = p.ip_content.tp_statement.pred_name in
  let redescribe p =
    List.find_opt (fun other -> label other = label p) (requires (Compat.written_spec original))
    |> Option.iter (fun other ->
        let text = "requires " ^ Show.predicate other.ip_content.tp_statement in
        Clause.redescribe (Predicate p) (fun clause -> { clause with text }))
  in
  List.iter redescribe (requires spec)

let redirect ~guarded kf call =
  let loc = Libc_contracts.place call.callee and name = Funcs.name call.callee in
  let args = List.map (fun (p, e) -> (p, if List.mem p (untyped call) then typed e else e)) call.args in
  let result =
    let declared = Kernel_function.get_return_type call.callee in
    match (Option.map (fun lval -> Compat.shape (Cil.typeOfLval lval)) call.result, Compat.shape declared) with
    | Some (Ptr cell), Ptr _ -> Compat.pointer_to cell
    | None, Ptr _ -> Compat.void_type
    | _ -> declared
  in
  let parameters = List.map (fun (p, e) -> (p, Cil.typeOf e)) args in
  let errno = Libc_contracts.tracks_errno () in
  match Libc_text.declare ~loc ~errno name result parameters (clauses ~guarded kf call ~result) with
  | None -> failwith ("no contract can be stated for the types in: " ^ Stmts.head call.stmt)
  | Some copy ->
    describe_as_original call.callee (Compat.written_spec copy);
    Libc_text.redirect call.stmt call.result copy (List.map snd args)

let specialise ~guarded kf = List.iter (redirect ~guarded kf) (calls kf)
