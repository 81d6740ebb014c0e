open Cil_types

let frame kf =
  List.concat_map
    (fun b -> match b.b_assigns with Writes froms -> froms | WritesAny -> [])
    (Compat.written_spec kf).spec_behavior

(* libc's variables stand for the outside world, or are left out of frames, so they may change between any two calls. *)
let is_libc_state v =
  v.vglob && Place.in_libc v.vdecl
  && match Compat.shape v.vtype with Fun _ -> false | _ -> not (Compat.is_const v.vtype)

(* Inline assembly and an unknown callee may read anything, and a volatile object may change at any time (C17 6.7.3). *)
let body_holds kf =
  let is_followed stmt =
    match (stmt.skind, Calls.of_stmt stmt) with
    | Instr (Asm _), _ | _, Some { callee = Indirect _; _ } -> false
    | _ -> true
  in
  List.for_all is_followed (Funcs.statements kf)
  && (not (List.exists Cil.isVolatileLval (Walk.lvalues (Walk.body kf))))
  && not (List.exists is_libc_state (Walk.variables (Walk.body kf)))

(* Elsewhere libc's [\from] clauses leave out the operating system: that of [isatty] names only the descriptor. *)
let only_computes v =
  let header = Option.map (fun (place : Place.t) -> Filename.basename place.file) (Place.of_loc v.vdecl) in
  List.exists (fun name -> header = Some name) [ "ctype.h"; "math.h"; "string.h"; "strings.h" ]
  || List.mem v.vorig_name [ "abs"; "labs"; "llabs"; "div"; "ldiv"; "lldiv"; "atoi"; "atol"; "atoll"; "atof" ]

let contract_holds kf =
  let v = Kernel_function.get_vi kf and named = Walk.assigns (Writes (frame kf)) in
  let is_volatile t = match t.term_node with TLval lval -> Cil.isVolatileTermLval lval | _ -> false in
  let is_hidden v = is_libc_state v && v.vorig_name <> "__fc_errno" in
  let has_sources = function _, From _ -> true | _, FromAny -> false in
  let names_a_source = function _, From (_ :: _) -> true | _ -> false in
  Funcs.has_assigns kf
  && (if Place.in_libc v.vdecl then only_computes v
      else List.for_all has_sources (frame kf) && List.exists names_a_source (frame kf))
  && (not (List.exists is_volatile (Walk.terms named)))
  && not (List.exists is_hidden (Walk.logic_variables named))

let holds kf =
  let by_itself kf = if Funcs.is_user_code kf then body_holds kf else Funcs.never_returns kf || contract_holds kf in
  List.for_all by_itself (Calls.closure [ kf ])
