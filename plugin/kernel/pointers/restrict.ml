open Cil_types
open Logic_const
module Terms = Pointer_terms

let root : Effects.region -> Points_to.root option = function Cells cells -> Some cells.root | Anything -> None
let given v : Points_to.root option = Some (Outside (Some (Variable v)))
let same = Option.equal Points_to.same_root

(* How the callee reaches what it may access beside the formal, where one of the two accesses is a write. *)
let rivals (effects : Effects.t) formal =
  let is_its region = same (root region) (given formal) and all = effects.reads @ effects.writes in
  let others =
    if List.exists is_its effects.writes then all else if List.exists is_its effects.reads then effects.writes else []
  in
  let was_there region =
    match root region with Some (Allocated _ | Literal _ | Outside None) -> false | _ -> true
  in
  let add kept region = if List.exists (same (root region)) kept then kept else root region :: kept in
  List.fold_left add [] (List.filter (fun region -> was_there region && not (is_its region)) others)

(* The ranges that the callee's precondition makes valid from this root, in the caller's terms. *)
let ranges stmt callee wanted =
  let found = ref [] in
  let is_closed t =
    List.for_all
      (fun part -> match part.term_node with TLval (TVar { lv_origin = None; _ }, _) -> false | _ -> true)
      (Walk.terms (Walk.term t))
  in
  let note _ t =
    let is_its (target : Points_to.target) = same (Some target.root) wanted in
    if List.exists is_its (Points_to.of_term (Within callee) callee t) then found := t :: !found;
    None
  in
  ignore (Footprint.at_entry callee note);
  if List.for_all is_closed !found then List.map (Footprint.for_call stmt) (Basics.unique_by Show.term !found) else []

let of_call (context : Obligation.context) stmt (call : Compat.call) =
  let kf = context.kf in
  let of_formal callee (formal, argument) =
    let arguments = Calls.arguments callee call.args in
    let pointer : Points_to.root option -> term option = function
      | Some (Outside (Some (Variable v))) when v.vformal -> Option.map Terms.of_exp (List.assq_opt v arguments)
      | Some (Variable v) when v.vglob -> Some (Terms.start (TVar (Cil.cvar_to_lvar v), TNoOffset))
      | _ -> None
    in
    let targets rival =
      match (pointer rival, rival) with
      | Some t, _ -> Some (Points_to.of_term (Obligation.own context) kf t)
      | None, Some (Outside (Some holder)) -> Some (Points_to.of_holder (Obligation.own context) holder)
      | None, _ -> None
    in
    (* The caller's own [restrict] parameter is its callers' to show. *)
    let may_meet (a : Points_to.target) (b : Points_to.target) =
      let is_promised (it : Points_to.target) =
        match it.root with Outside (Some (Variable v)) -> v.vformal && Layout.is_restricted v | _ -> false
      and is_outside (it : Points_to.target) =
        match it.root with Outside _ -> true | Variable v -> v.vglob | _ -> false
      in
      let is_kept_apart = (is_promised a && is_outside b) || (is_promised b && is_outside a) in
      (Points_to.same_root a.root b.root || not is_kept_apart)
      && Effects.any_meet (Effects.around [ a ]) (Effects.around [ b ])
    in
    let own = Terms.uncast (Terms.of_exp argument) in
    let apart rival =
      let in_other_block t = pors [ Terms.null own; Terms.null t; pnot (Terms.same_block own (Terms.uncast t)) ] in
      let theirs = match rival with Some (Points_to.Variable _) -> [] | _ -> ranges stmt callee rival in
      (* Under WP, [Member_bounds] keeps such a callee inside the ranges of its precondition. *)
      let ours = if context.is_bytewise then [] else ranges stmt callee (given formal) in
      match targets rival with
      | Some others
        when not (List.exists (fun a -> List.exists (may_meet a) others) (Option.get (targets (given formal)))) ->
        ptrue
      | _ ->
        let each = List.concat_map (fun a -> List.map (fun b -> pseparated [ a; b ]) theirs) ours in
        por (Option.fold ~none:pfalse ~some:in_other_block (pointer rival), if each == [] then pfalse else pands each)
    in
    let text =
      Printf.sprintf "%s reaches the object behind its restrict %s in no other way" (Funcs.name callee)
        formal.vorig_name
    in
    let effects = Effects.of_function (Within callee) callee in
    (* C17 6.7.3.1p4: what is written through it has no [const] type. *)
    let writes_constant =
      Option.fold ~none:false ~some:Layout.is_constant (Layout.target formal.vtype)
      && List.exists (fun region -> same (root region) (given formal)) effects.writes
    in
    let claim = if writes_constant then pfalse else pands (List.map apart (rivals effects formal)) in
    Obligation.make Restrict stmt text (Obligation.unless_trivial Effects claim)
  in
  let of_callee callee =
    List.map (of_formal callee) (List.filter (fun (v, _) -> Layout.is_restricted v) (Calls.arguments callee call.args))
  in
  List.concat_map of_callee (List.filter Funcs.is_user_code (Pointer_graph.callees stmt))

let rec based_on e =
  match e.enode with
  | CastE (_, inner) | BinOp ((PlusPI | MinusPI), inner, _, _) -> based_on inner
  | AddrOf (Mem inner, _) | StartOf (Mem inner, _) -> based_on inner
  | (Lval (Var v, NoOffset) | AddrOf (Var v, NoOffset)) when v.vformal -> None
  | AddrOf lval when Layout.is_restrict (Cil.typeOfLval lval) -> Some e
  | Lval (Var v, NoOffset) when Layout.is_restricted v -> Some e
  | Lval lval when Layout.is_restrict (Cil.typeOfLval lval) -> Some e
  | _ -> None

(* It holds if nothing else in the function, or in its callees, may overlap an access through the pointer. *)
let of_access (context : Obligation.context) stmt pointer =
  let kf = context.kf and view = Obligation.whole context in
  let of_base base =
    let is_its = function
      | Mem e, _ -> Option.fold ~none:false ~some:(Cil_datatype.ExpStructEq.equal base) (based_on e)
      | Var _, _ -> false
    in
    let of_stmt keep s : Effects.t =
      let regions lvals = List.concat_map (Effects.of_lval view kf) (List.filter keep lvals) in
      let stored = match s.skind with Instr (Local_init _) -> [] | _ -> List.map fst (Calls.stores s) in
      { reads = regions (Stmts.loaded s); writes = regions stored }
    in
    let sum effects = Effects.sum (List.concat_map effects (Funcs.statements kf)) in
    let own = sum (fun s -> [ of_stmt is_its s ])
    and others = sum (fun s -> [ of_stmt (Fun.negate is_its) s; Effects.of_call view s ]) in
    (* Any other makes its promise for longer than the call, and its lvalue may name several pointers. *)
    let is_local = match base.enode with Lval (Var v, NoOffset) -> Layout.is_register v | _ -> false in
    let name = Show.exp base in
    let why = Printf.sprintf "the object behind the restrict pointer %s may be reached in another way" name in
    Obligation.make Restrict stmt (name ^ " is the only way to its object")
      (if (not is_local) || (own.writes != [] && Layout.is_constant (Terms.pointee (Terms.of_exp base)))
          || Effects.any_meet own.writes (others.reads @ others.writes) || Effects.any_meet own.reads others.writes then
         Obligation.refused context stmt ~why ~instead:"Drop the qualifier, or make the pointer a parameter."
       else Rule Effects)
  in
  (* A call shows the promise only for the object that it passes. *)
  let strays v (target : Points_to.target) =
    match target.root with Outside None | Allocated _ -> false | root -> not (same (Some root) (given v))
  in
  match Layout.origin pointer with
  | { enode = Lval (Var v, NoOffset); _ } as base
    when v.vformal && Layout.is_restricted v && List.exists (strays v) (Points_to.of_exp (Within kf) kf base) ->
    let why = Printf.sprintf "the restrict parameter %s may be given another object, which is not followed" v.vname in
    let refusal = Obligation.refused context stmt ~why ~instead:"Keep the other pointer in a variable of its own." in
    [ Obligation.make Restrict stmt (v.vname ^ " keeps its object") refusal ]
  | _ -> List.map of_base (Option.to_list (based_on pointer))

let of_copy context stmt ~into e =
  let is_itself base =
    match (into, base.enode) with Some a, Lval b -> Cil_datatype.LvalStructEq.equal a b | _ -> false
  in
  let refuse name =
    let why = Printf.sprintf "the restrict pointer %s is copied or passed on, which is not followed" name in
    Obligation.make Restrict stmt (name ^ " is not copied")
      (Obligation.refused context stmt ~why ~instead:"Drop the qualifier, or make the pointer a parameter.")
  in
  List.map (fun base -> refuse (Show.exp base)) (List.filter (Fun.negate is_itself) (Option.to_list (based_on e)))
