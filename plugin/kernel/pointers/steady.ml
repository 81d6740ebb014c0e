open Cil_types

type writes = {
  in_code : (lval * stmt) list;
  by_callees : term_lval list option;  (** [None] when one may write anywhere *)
}

type t = writes Lazy.t

let of_function kf =
  lazy
    (let statements = Funcs.statements kf in
     let in_code stmt = List.map (fun (lval, _) -> (lval, stmt)) (Pointer_flow.writes stmt) in
     let lvalue t = match t.term_node with TLval lval -> Some lval | _ -> None in
     let frames = List.map Pointer_flow.frame statements in
     let listed = List.map lvalue (List.concat (List.filter_map Fun.id frames)) in
     {
       in_code = List.concat_map in_code statements;
       by_callees =
         (if List.for_all Option.is_some frames && List.for_all Option.is_some listed then
            Some (List.filter_map Fun.id listed)
          else None);
     })

let may_repeat stmt =
  let seen = Cil_datatype.Stmt.Hashtbl.create 16 in
  let rec returns next =
    next == stmt
    || (not (Cil_datatype.Stmt.Hashtbl.mem seen next))
       &&
       (Cil_datatype.Stmt.Hashtbl.add seen next ();
        List.exists returns next.succs)
  in
  List.exists returns stmt.succs

let is_set_once writes v =
  match List.filter (function (Var w, _), _ -> w == v | _ -> false) writes.in_code with
  | [] -> true
  | [ (_, stmt) ] -> not (v.vformal || may_repeat stmt)
  | _ -> false

let rec last_field found = function
  | TNoOffset -> found
  | TField (f, rest) -> last_field (Some f) rest
  | TIndex (_, rest) | TModel (_, rest) -> last_field found rest

(* Two scalars are apart when their types differ, or when each is named as a variable or member and the names differ. *)
let may_overlap read written =
  let shape lval =
    match Pointer_terms.element (Cil.typeOfTermLval lval) with Ctype typ -> Compat.shape typ | _ -> Opaque
  in
  let is_other_variable =
    match (fst read, fst written) with
    | TVar a, TVar b -> a.lv_id <> b.lv_id
    | _, TVar { lv_origin = Some v; _ } -> not (v.vglob || v.vaddrof)
    | _ -> false
  in
  (not is_other_variable)
  &&
  match (shape read, shape written, last_field None (snd read), last_field None (snd written)) with
  | _, (Comp _ | Array _ | Opaque), _, _ -> true
  | _, _, Some a, Some b -> Cil_datatype.Fieldinfo.equal a b || not (a.fcomp.cstruct && b.fcomp.cstruct)
  | Ptr _, (Int _ | Enum _ | Float _), _, _ | (Int _ | Enum _), (Ptr _ | Float _), _, _ -> false
  | _ -> true

let has_address writes lval =
  let writes = Lazy.force writes in
  let is_unchanged t =
    match t.term_node with
    | TLval (TVar { lv_origin = Some v; _ }, TNoOffset) when not (v.vglob || v.vaddrof) -> is_set_once writes v
    | TLval (TVar { lv_origin = None; _ }, _) -> true
    | TLval read ->
      let in_code = List.map (fun (lval, _) -> Logic_utils.lval_to_term_lval lval) writes.in_code in
      Option.fold ~none:false
        ~some:(fun more -> not (List.exists (may_overlap read) (more @ in_code)))
        writes.by_callees
    | _ -> true
  in
  List.for_all is_unchanged (Walk.terms (Walk.term (Logic_const.term (TAddrOf lval) Linteger)))
