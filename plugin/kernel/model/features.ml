open Cil_types
module Terms = Pointer_terms

type t = Casts | Libc | Heap

let users_text () =
  let of_function kf all = if Funcs.is_libc kf then all else Uses.whole kf :: all
  and of_variable v _ all = if Place.in_libc v.vdecl then all else Uses.initialiser v :: all in
  let logic = Walk.global_annotations (Funcs.user_annotations ()) in
  Globals.Functions.fold of_function (Globals.Vars.fold of_variable [ logic ])

let names_libc text =
  let uses = Uses.of_pieces text in
  let own = Funcs.user_definitions () in
  List.exists Funcs.is_libc uses.functions
  || List.exists (fun v -> Place.in_libc v.vdecl) uses.variables
  || List.exists (fun info -> not (List.memq info own || info.l_var_info.lv_kind <> LVGlobal)) uses.logic

let converts from into = (Layout.is_pointer from || Layout.is_pointer into) && not (Layout.same from into)

let reinterprets piece =
  let in_exp e =
    (not (Layout.is_null e))
    && (Layout.reaches_void (Cil.typeOf e)
        || match e.enode with CastE (into, inner) -> converts (Cil.typeOf inner) into | _ -> false)
  and in_term t =
    let typ t = match Terms.element t.term_type with Ctype typ -> typ | _ -> Compat.int_type in
    (not (Terms.is_null t))
    && (Layout.reaches_void (typ t)
        || Option.fold ~none:false ~some:(fun inner -> converts (typ inner) (typ t)) (Compat.cast_operand t))
  and in_stmt stmt =
    match Calls.of_stmt stmt with
    | Some { result = Some lval; callee = Direct f; _ } -> converts (Cil.getReturnType f.vtype) (Cil.typeOfLval lval)
    | Some { result = Some lval; callee = Indirect _; _ } -> Layout.is_pointer (Cil.typeOfLval lval)
    | Some { result = None; _ } | None -> false
  in
  List.exists in_exp (Walk.expressions piece)
  || List.exists in_term (Walk.terms piece)
  || List.exists in_stmt (Walk.statements piece)
  || List.exists (fun f -> not f.fcomp.cstruct) (Walk.fields piece)

let known = ref None
let forget () = known := None

let rec in_program feature =
  match !known with
  | Some (file, found) when file == Ast.get () -> List.mem feature found
  | _ ->
    let text = users_text () in
    let found = if names_libc text then [ Casts; Libc ] else if List.exists reinterprets text then [ Casts ] else [] in
    known := Some (Ast.get (), found);
    in_program feature

let needs_heap kf =
  let in_function kf =
    Heap_effects.(changes_heap (of_function kf)) || Heap_effects.speaks_of_blocks (Uses.with_logic kf)
  in
  Option.fold ~none:false ~some:in_function kf
  || Heap_effects.speaks_of_blocks (Walk.global_annotations (Funcs.user_annotations ()))

let used_by functions =
  if List.exists needs_heap (None :: List.map Option.some functions) then [ Casts; Libc; Heap ]
  else List.filter in_program [ Casts; Libc ]
