open Cil_types

exception Unfit

(* [rest] is the fold up to [hi - 1], and [item] the term at [hi]. An empty range has no extreme, as 0 has no
   inverse. *)
let equation = function
  | "\\sum" -> Some "hi < lo ? 0 : rest + item"
  | "\\product" -> Some "hi < lo ? 1 : rest * item"
  | "\\numof" -> Some "hi < lo ? 0 : rest + (item ? 1 : 0)"
  | "\\min" -> Some "hi < lo ? (hi + lo) / (hi - hi) : hi == lo || item < rest ? item : rest"
  | "\\max" -> Some "hi < lo ? (hi - lo) / (hi - hi) : hi == lo || item > rest ? item : rest"
  | _ -> None

let variable = Cil_const.make_logic_var_formal

let scalar_type = function
  | (Linteger | Lreal) as typ -> Some typ
  | Ctype typ -> (
      match Compat.shape typ with
      | Int _ | Enum _ | Float _ | Ptr _ -> Some (Ctype (Cil.typeDeepDropAllAttributes typ))
      | _ -> None)
  | _ -> None

(* The term at one index, over parameters and labels of its own; and what the user's term gives for each. *)
type item = { body : term; parameters : (logic_var * term) list; labels : (logic_label * logic_label) list }

let abstract ~state ~index ~hi term =
  let parameters = ref [] and labels = ref [] and current = ref state in
  let outside = Cil_datatype.Logic_var.Set.remove index (Cil.extract_free_logicvars_from_term term) in
  let formal actual =
    let is_it (_, other) = Cil_datatype.Logic_label.equal other actual in
    if not (List.exists is_it !labels) then
      labels := !labels @ [ (FormalLabel (Printf.sprintf "L%d" (List.length !labels)), actual) ];
    fst (List.find is_it !labels)
  in
  let is_fixed t =
    let free = Cil.extract_free_logicvars_from_term t in
    let is_result t = match t.term_node with TLval (TResult _, _) -> true | _ -> false in
    Cil_datatype.Logic_var.Set.subset free outside
    && not (Cil_datatype.Logic_var.Set.is_empty free && not (List.exists is_result (Walk.terms (Walk.term t))))
  in
  let parameter t typ =
    let v = variable (Printf.sprintf "p%d" (List.length !parameters)) typ in
    parameters := !parameters @ [ (v, if !current == state then t else Logic_const.tat (t, !current)) ];
    Logic_const.tvar v
  in
  let is_own v = v == index || not (Cil_datatype.Logic_var.Set.mem v outside) in
  let visitor =
    object (self)
      inherit Cil.nopCilVisitor

      method! vterm t =
        match (t.term_node, scalar_type t.term_type) with
        | _, Some typ when is_fixed t -> Cil.ChangeTo (parameter t typ)
        | Tat (inner, label), _ ->
          let outer = !current in
          current := label;
          let inner = Cil.visitCilTerm (self :> Cil.cilVisitor) inner in
          current := outer;
          Cil.ChangeTo inner
        | (TLval (host, _) | TAddrOf (host, _) | TStartOf (host, _)), _ -> (
            match host with
            | TMem _ | TVar { lv_origin = Some { vglob = true; _ }; _ } ->
              let label = formal !current in
              Cil.DoChildrenPost (fun t -> Logic_const.tat (t, label))
            | TVar ({ lv_origin = None; _ } as v) when is_own v -> Cil.DoChildren
            | TVar _ | TResult _ -> raise Unfit)
        | (Tlet _ | Tlambda _), _ -> raise Unfit
        | _ -> Cil.DoChildren

      method! vpredicate p = match p.pred_content with Pat _ | Plet _ -> raise Unfit | _ -> Cil.DoChildren
      method! vlogic_label label = Cil.ChangeTo (formal label)
      method! vlogic_var_use v = if v == index then Cil.ChangeTo hi else Cil.SkipChildren
    end
  in
  let body = Cil.visitCilTerm visitor term in
  { body; parameters = !parameters; labels = !labels }

let logic_function name typ profile labels body =
  let info = Cil_const.make_logic_info name in
  info.l_type <- Some typ;
  info.l_profile <- profile;
  info.l_labels <- labels;
  info.l_body <- body;
  info.l_var_info.lv_type <- Larrow (List.map (fun v -> v.lv_type) profile, typ);
  info

(* Each function with the term that it folds. The digest only proposes one; the terms are then compared. *)
let defined : (string, logic_info * logic_info) Hashtbl.t = Hashtbl.create 8

let define ~loc ~operator ~equation typ ~lo ~hi item =
  let profile = lo :: hi :: List.map fst item.parameters and labels = List.map fst item.labels in
  let shape = logic_function operator item.body.term_type profile labels (LBterm item.body) in
  let digest = Fingerprint.of_annotations [ Dfun_or_pred (shape, Compat.unknown_loc) ] in
  if not (Hashtbl.mem defined digest) then begin
    let name = Printf.sprintf "%s_%s" (Str.string_after operator 1) (String.sub digest 0 8) in
    let info = logic_function name typ profile labels LBnone and is_count = operator = "\\numof" in
    let rest = variable "rest" typ and value = variable "item" (if is_count then item.body.term_type else typ) in
    let earlier =
      Logic_const.tvar lo :: Acsl_parse.term_over [ hi ] "hi - 1"
      :: List.map (fun (v, _) -> Logic_const.tvar v) item.parameters
    in
    let term t =
      match t.term_node with
      | TLval (TVar v, _) when v == rest -> Some (Logic_const.term (Tapp (info, labels, earlier)) typ)
      | TLval (TVar v, _) when v == value ->
        Some (if is_count then item.body else Logic_utils.numeric_coerce typ item.body)
      | _ -> None
    in
    let template = Acsl_parse.term_over [ lo; hi; rest; value ] equation in
    info.l_body <- LBterm (Cil.visitCilTerm (Walk.rewriter ~term ()) template);
    Logic_utils.add_logic_function info;
    Annotations.unsafe_add_global Clause.emitter (Dfun_or_pred (info, loc));
    Hashtbl.add defined digest (info, shape)
  end;
  let info, folded = Hashtbl.find defined digest in
  if Logic_utils.is_same_logic_info folded shape then info else raise Unfit

let rec lambda t =
  match (t.term_node, Compat.cast_operand t) with
  | Tlambda ([ ({ lv_type = Linteger; _ } as index) ], body), _ -> Some (index, body)
  | _, Some inner -> lambda inner
  | _ -> None

(* [state] is where the term reads memory. *)
let restated ~on_definition ~state t =
  match t.term_node with
  | Tapp ({ l_var_info = { lv_name = operator; _ }; _ }, _, [ low; high; last ]) -> (
      match (equation operator, lambda last, t.term_type) with
      | Some equation, Some (index, body), ((Linteger | Lreal) as typ) -> (
          let lo = variable "lo" Linteger and hi = variable "hi" Linteger in
          try
            let item = abstract ~state ~index ~hi body in
            let info = define ~loc:t.term_loc ~operator ~equation typ ~lo ~hi item in
            on_definition info t.term_loc;
            { t with term_node = Tapp (info, List.map snd item.labels, low :: high :: List.map snd item.parameters) }
          with Unfit -> t)
      | _ -> t)
  | _ -> t

let restate_all () =
  let is_concerned piece =
    List.exists
      (fun t -> match t.term_node with Tlambda _ -> true | _ -> Set_values.is_concerned t)
      (Walk.terms piece)
  in
  let added = ref [] in
  let on_definition info loc = if not (List.mem_assq info !added) then added := (info, loc) :: !added in
  let state = ref (BuiltinLabel Here) in
  let within label =
    let outer = !state in
    state := label;
    Cil.DoChildrenPost
      (fun node ->
         state := outer;
         node)
  in
  let visitor =
    object
      inherit Cil.nopCilVisitor

      method! vterm t =
        match t.term_node with
        | Tat (_, label) -> within label
        | _ ->
          let state = !state in
          Cil.DoChildrenPost (fun t -> Set_values.term (restated ~on_definition ~state t))

      method! vpredicate p =
        match p.pred_content with Pat (_, label) -> within label | _ -> Cil.DoChildrenPost Set_values.predicate
    end
  in
  let of_function kf =
    if is_concerned (Walk.contract kf) then Restatement.contract visitor kf;
    if is_concerned (Walk.all (List.map Walk.annotations (Funcs.statements kf))) then Restatement.body visitor kf
  in
  Globals.Functions.iter (fun kf -> if not (Funcs.is_libc kf) then of_function kf);
  let annotations = Funcs.user_annotations () in
  if is_concerned (Walk.global_annotations annotations) then begin
    List.iter (function Dfun_or_pred (info, _) -> Restatement.definition visitor info | _ -> ()) annotations;
    Restatement.facts visitor
  end;
  let file = Ast.get () in
  file.globals <- List.rev_map (fun (info, loc) -> GAnnot (Dfun_or_pred (info, loc), loc)) !added @ file.globals
