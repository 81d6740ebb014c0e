open Cil_types

type judgement =
  | Keeps_type
  | Not_followed  (** no fault in itself; WP fails the goals that depend on it *)
  | Reinterprets of string
  | Has_several_types of string  (** the same, for one [void *] *)

let show_uses c = String.concat " and " (List.map (fun typ -> Show.typ (Compat.pointer_to typ)) (Void_flow.uses c))

(* A class with one use blames the pointer of another type that enters it; one with several blames its uses. *)
let entering c ~from source =
  match (source, Void_flow.uses c) with
  | None, _ -> Keeps_type
  | Some source, _ when Void_flow.admits c source -> Keeps_type
  | Some _, [ _ ] when Option.is_some (Void_flow.sole_use c) ->
    Reinterprets (Printf.sprintf "%s becomes a void * that is used as %s" (Show.typ from) (show_uses c))
  | Some _, _ -> Not_followed

let leaving c target =
  match (Void_flow.sole_use c, Void_flow.uses c, Layout.target target) with
  | Some typ, _, Some wanted when Layout.same typ wanted -> Keeps_type
  | _, [], Some wanted when Void_flow.fits c wanted -> Keeps_type
  | _, _ :: _ :: _, _ -> Has_several_types ("one void * is used as " ^ show_uses c)
  | _ -> Reinterprets (Printf.sprintf "a void * that may come from another type is cast to %s" (Show.typ target))

(* The classes are asked for only where there is a [void *], so that other programs are not analysed. *)
let conversion ~from target ~before ~after ~source =
  let reinterprets = Reinterprets (Printf.sprintf "%s is cast to %s" (Show.typ from) (Show.typ target)) in
  match (Layout.target from, Layout.target target) with
  | _, None -> None
  | Some had, Some wanted when Layout.same had wanted -> None
  | _, Some wanted when Layout.is_void wanted -> Some (entering (after ()) ~from (source ()))
  | Some had, Some _ when Layout.is_void had -> Some (leaving (before ()) target)
  | Some _, Some wanted when Option.fold ~none:false ~some:(fun s -> Void_flow.suits s wanted) (source ()) ->
    Some Keeps_type
  | Some had, Some wanted when Layout.starts_with had wanted -> Some Not_followed
  | None, Some _ ->
    Some
      (Reinterprets
         (Printf.sprintf "an integer outside any valid range (--valid-range) is cast to %s" (Show.typ target)))
  | Some _, Some _ -> Some reinterprets

let of_exp e =
  match e.enode with
  | CastE (target, inner) when Registers.covers target inner -> Some Keeps_type
  | CastE (target, inner) when not (Layout.is_null inner) ->
    conversion ~from:(Cil.typeOf inner) target
      ~before:(fun () -> Void_flow.of_exp inner)
      ~after:(fun () -> Void_flow.of_exp e)
      ~source:(fun () -> Void_flow.source_of_exp inner)
  | _ -> None

let of_result stmt =
  match (Calls.of_stmt stmt, Calls.targets stmt) with
  | Some { result = Some lval; _ }, [ callee ] ->
    let from = Kernel_function.get_return_type callee in
    conversion ~from (Cil.typeOfLval lval)
      ~before:(fun () -> Void_flow.of_result stmt)
      ~after:(fun () -> Void_flow.of_lval lval)
      ~source:(fun () -> Some (Option.fold ~none:Void_flow.Number ~some:(fun t -> Object t) (Layout.target from)))
  | Some { result = Some lval; _ }, _ when Layout.is_pointer (Cil.typeOfLval lval) -> Some Not_followed
  | _ -> None

let of_stmt stmt = Option.to_list (of_result stmt) @ List.rev (List.filter_map of_exp (Stmts.evaluated stmt))

let of_term kf t =
  match (Compat.cast_operand t, Void_flow.c_type t.term_type) with
  | Some inner, Some target when not (Void_flow.is_null_term inner) -> (
      match (Void_flow.c_type inner.term_type, Compat.shape target) with
      | None, Ptr _ | Some _, Array _ -> Some Not_followed
      | None, _ -> None
      | Some from, _ ->
        conversion ~from target
          ~before:(fun () -> Void_flow.of_term kf inner)
          ~after:(fun () -> Void_flow.of_term kf t)
          ~source:(fun () -> Void_flow.source_of_term inner))
  | _ -> None

(* The library's contract must speak of each [void *] at the type that it has in this call. *)
let of_library_call (stmt, callee) =
  let agree declared given =
    let has typ =
      Void_flow.fits given typ || Option.fold ~none:false ~some:(Layout.same typ) (Void_flow.sole_use given)
    in
    if List.for_all has (Void_flow.uses declared) then Keeps_type else Not_followed
  in
  let call = Option.get (Calls.of_stmt stmt) in
  let of_formal i formal =
    match List.nth_opt call.args i with
    | Some arg when Layout.reaches_void formal.vtype ->
      [ agree (Void_flow.of_variable formal) (Void_flow.of_exp arg) ]
    | _ -> []
  in
  let returns_void = Option.is_some call.result && Layout.reaches_void (Kernel_function.get_return_type callee) in
  (if returns_void then [ agree (Void_flow.of_return callee) (Void_flow.of_result stmt) ] else [])
  @ List.concat (List.mapi of_formal (Kernel_function.get_formals callee))

(* Every cast that WP may meet in the function's goals. An allocator's contract is replaced by a typed one. *)
let in_context kf =
  let uses = Uses.of_functions [ kf ] and has_contract f = not (Allocator.is_one f) in
  let terms owner piece = List.filter_map (of_term owner) (Walk.terms piece) in
  let of_contract f = terms (Some f) (Walk.contract f) in
  let of_initialiser v = List.filter_map of_exp (Walk.evaluated (Uses.initialiser v)) in
  List.concat_map of_stmt (Funcs.statements kf)
  @ terms (Some kf) (Uses.whole kf)
  @ List.concat_map of_contract (List.filter has_contract uses.functions)
  @ terms None (Walk.definitions uses.logic)
  @ List.concat_map of_initialiser uses.variables
  @ List.concat_map of_library_call (List.filter (fun (_, f) -> Funcs.is_libc f && has_contract f) (Calls.sites kf))

(* The several uses of one [void *] are one fault, reported at the first. *)
let findings kf =
  let in_stmt stmt =
    let fault = function
      | Reinterprets detail -> Some ((detail, stmt.sid), stmt)
      | Has_several_types detail -> Some ((detail, 0), stmt)
      | Keeps_type | Not_followed -> None
    in
    List.find_map fault (of_stmt stmt)
  in
  List.map
    (fun ((detail, _), stmt) -> Finding.at kf stmt ~detail Pointer_cast)
    (Basics.unique_by fst (List.filter_map in_stmt (Funcs.statements kf)))

let model kf asked =
  match in_context kf with
  | _ :: _ as all when List.for_all (( = ) Keeps_type) all ->
    Str.global_replace (Str.regexp_string_case_fold "nocast") "cast" asked
  | _ -> asked

let describe kf =
  let pointee e = Option.fold ~none:"" ~some:Show.typ (Void_flow.pointee e) in
  let result stmt =
    match Calls.of_stmt stmt with
    | Some { result = Some lval; _ } -> [ Cil.new_exp ~loc:Compat.unknown_loc (Lval lval) ]
    | _ -> []
  in
  let pointers = List.concat_map (fun stmt -> result stmt @ Stmts.evaluated stmt) (Funcs.statements kf) in
  List.map (fun judgement -> string_of_bool (judgement = Keeps_type)) (in_context kf)
  @ List.map pointee (List.filter (fun e -> Layout.is_void_pointer (Cil.typeOf e)) pointers)
