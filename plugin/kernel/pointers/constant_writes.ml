open Cil_types
open Logic_const
module Terms = Pointer_terms

let rec has_constant_member typ =
  match Compat.shape (Layout.element typ) with
  | Comp comp ->
    List.exists (fun f -> Layout.is_constant f.ftype || has_constant_member f.ftype) (Layout.members comp)
  | _ -> false

(* An assignment at the object's own type names its member, so the compiler has checked it. *)
let covers_constant typ (target : Points_to.target) =
  let is_own_type = Option.fold ~none:false ~some:(Layout.same (Layout.element target.cell)) typ in
  match target.root with Variable _ -> (not is_own_type) && has_constant_member target.cell | _ -> false

let may_change_constant typ (target : Points_to.target) = target.is_constant || covers_constant typ target

(* WP itself refuses a write to a literal. *)
let is_writable kf t =
  let is_in_scope v = v.vglob || Option.equal ( == ) (Kernel_function.find_defining_kf v) (Some kf) in
  let constant (target : Points_to.target) =
    match target.root with Variable v when target.is_constant && is_in_scope v -> Some v | _ -> None
  in
  let own = Points_to.of_term (Within kf) kf t in
  let constants = List.filter_map constant own in
  (* A callee may come by its right to write in many ways, and its caller sees only some. *)
  let is_given (target : Points_to.target) = match target.root with Outside _ -> true | _ -> false
  and is_callers (target : Points_to.target) =
    match target.root with
    | Variable v when List.memq v constants -> (not v.vglob) && Calls.calls_itself kf
    | Variable _ -> target.is_constant && not (Points_to.is_literal target.root)
    | _ -> false
  in
  if List.exists is_given own && List.exists is_callers (Points_to.of_term Loaded kf t)
  then pfalse
  else
    pands
      (List.map
         (fun v -> pnot (Terms.in_variable v (Terms.uncast t)))
         (List.sort_uniq Cil_datatype.Varinfo.compare constants))

let by_targets (context : Obligation.context) typ pointers : Obligation.evidence =
  let targets = List.concat_map (Points_to.of_exp Bytewise context.kf) pointers in
  if List.exists (may_change_constant typ) targets then Unstated else Rule Points_to

let of_store (context : Obligation.context) stmt = function
  | Var _, _ -> []
  | Mem pointer, _ ->
    let evidence =
      if context.is_bytewise then by_targets context (Layout.target (Cil.typeOf pointer)) [ pointer ]
      else Obligation.unless_trivial Points_to (is_writable context.kf (Terms.of_exp pointer))
    in
    [
      Obligation.make ~subject:(Pointer pointer) Const_write stmt
        (Show.exp pointer ^ " does not point to a constant")
        evidence;
    ]

let written_through stmt =
  let of_callee args callee =
    (* A formal that only gives the length of a location is not written through. *)
    let rec without_offsets t =
      match (Terms.uncast t).term_node with
      | TLval (TMem pointer, _) | TBinOp ((PlusPI | MinusPI), pointer, _) -> without_offsets pointer
      | _ -> Walk.term t
    in
    let named =
      Option.map
        (fun frame -> Walk.logic_variables (Walk.all (List.map without_offsets frame)))
        (Frame.written callee)
    in
    let is_written (formal, _) =
      match Layout.target formal.vtype with
      | Some cell -> (not (Layout.is_constant cell)) && Option.fold ~none:true ~some:(List.memq formal) named
      | None -> false
    in
    (* As [strsep] writes through the pointer that its argument leads to. *)
    let behind (formal, e) =
      let is_loaded t =
        match t.term_node with
        | TLval (TMem p, TNoOffset) -> Terms.is_pointer t && List.memq formal (Walk.logic_variables (Walk.term p))
        | _ -> false
      in
      let follows location = List.exists is_loaded (List.tl (Walk.terms (Walk.term location))) in
      let loaded () = Cil.new_exp ~loc:e.eloc (Lval (Cil.mkMem ~addr:e ~off:NoOffset)) in
      e :: (if List.exists follows (Option.value (Frame.written callee) ~default:[]) then [ loaded () ] else [])
    in
    if Funcs.is_user_code callee then []
    else List.concat_map behind (List.filter is_written (Calls.arguments callee args))
  in
  match Calls.of_stmt stmt with
  | Some { args; _ } -> List.concat_map (of_callee args) (Pointer_graph.callees stmt)
  | None -> []

let writable kf (access : Footprint.access) t =
  match (access, Terms.each t (is_writable kf)) with Write, p when not (Footprint.is_empty p) -> Some p | _ -> None

(* [\valid] says that an object may be written, and no analysis knows a constant member or local. *)
let of_annotations ({ kf; _ } : Obligation.context) =
  let obligation (stmt, p) = Obligation.make Const_write stmt "what is called \\valid is no constant" (Formula p) in
  let asserted (stmt, annotation) =
    match annotation.annot_content with
    | (AAssert (_, p) | AInvariant (_, _, p)) when Clause.is_written annotation ->
      Some (stmt, Footprint.in_formula (writable kf) p.tp_statement)
    | _ -> None
  in
  (Kernel_function.find_return kf, Footprint.at_return kf (writable kf))
  :: List.filter_map asserted (Funcs.code_annotations kf)
  |> List.filter (fun (_, p) -> not (Footprint.is_empty p))
  |> List.map obligation

let of_call (context : Obligation.context) stmt (call : Compat.call) =
  let kf = context.kf and make = Obligation.make ~subject:Call Const_write stmt in
  let text = "the callee is given no constant to write" and written = written_through stmt in
  let is_bytes_of_constant e = List.exists (covers_constant None) (Points_to.of_exp Loaded kf e) in
  (* A callee that writes nothing may still ask for [\valid]. *)
  let may_write = match Frame.at_call stmt with Some [] -> false | _ -> true in
  if context.is_bytewise then if written == [] then [] else [ make text (by_targets context None written) ]
  else if List.for_all Funcs.is_libc (Calls.targets stmt) && List.exists is_bytes_of_constant written then
    let why = "this may write the bytes of a member that is defined const" in
    [ make text (Obligation.refused context stmt ~why ~instead:"Give the object an initialiser instead.") ]
  else
    match Footprint.at_call stmt (writable kf) with
    | _ when not may_write -> []
    | p when Footprint.is_empty p && not (List.exists (fun e -> Scalars.holds_pointer (Cil.typeOf e)) call.args) -> []
    | p -> [ make text (Obligation.unless_trivial Points_to p) ]
