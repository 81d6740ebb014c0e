open Cil_types

type item = { name : string; kind : string; loc : location; text : string }

let item kind name annotation =
  {
    name;
    kind;
    loc = Funcs.annotation_loc annotation;
    text = Show.with_printer Printer.pp_global_annotation annotation;
  }

let shown =
  Wire.list @@ fun { name; kind; loc; text } ->
  Wire.obj
    [ ("name", Wire.string name); ("kind", Wire.string kind); ("place", Wire.loc loc); ("text", Wire.string text) ]

let describe annotation =
  match annotation with
  | Dfun_or_pred (info, _) ->
    Some (item (if info.l_type = None then "predicate" else "logic_function") info.l_var_info.lv_name annotation)
  | Dlemma (name, _, _, p, _, _) -> Some (item (if p.tp_kind = Admit then "axiom" else "lemma") name annotation)
  | Dtype (info, _) -> Some (item "logic_type" info.lt_name annotation)
  | Dinvariant (info, _) | Dtype_annot (info, _) -> Some (item "invariant" info.l_var_info.lv_name annotation)
  | _ -> None

let globals () = List.filter_map describe (Funcs.user_annotations ())
let rec opened annotation = annotation :: List.concat_map opened (Compat.nested_annotations annotation)

let with_libc () =
  List.concat_map (function GAnnot (annotation, _) -> opened annotation | _ -> []) (Ast.get ()).globals

(* An injected annotation is given the very location of its function. *)
let in_source () =
  let is_injected loc = Globals.Functions.fold (fun kf found -> found || Funcs.loc kf == loc) false in
  let of_global = function
    | GAnnot (annotation, loc) when not (Place.in_libc loc || is_injected loc) -> opened annotation
    | _ -> []
  in
  List.filter_map describe (List.concat_map of_global (Ast.get ()).globals)

let current_annotations only =
  let declared () =
    List.rev (Globals.Functions.fold (fun kf all -> if Funcs.is_libc kf then all else kf :: all) [])
  in
  let functions, logic =
    match only with
    | Some kf -> ([ kf ], [])
    | None -> (Basics.unique_by Kernel_function.get_id (Funcs.user_code () @ declared ()), in_source ())
  in
  Wire.obj [ ("clauses", `List (List.concat_map Outline.clauses functions)); ("logic", shown logic) ]

let is_among (infos : logic_info list) info =
  List.exists (fun used -> used.l_var_info.lv_id = info.l_var_info.lv_id) infos

let definitions annotations used =
  List.filter (function Dfun_or_pred (info, _) -> is_among used info | _ -> false) annotations

let logic_deps ~include_libc kf =
  let annotations = if include_libc then with_libc () else Funcs.user_annotations ()
  and used = (Uses.of_functions [ kf ]).logic in
  (* A lemma about arithmetic alone may help any proof. *)
  let is_relevant = function
    | Dlemma _ as lemma -> (
        match (Uses.of_annotations [ lemma ]).logic with
        | [] -> not (Place.in_libc (Funcs.annotation_loc lemma))
        | about -> List.exists (is_among used) about)
    | _ -> false
  in
  Wire.obj
    [
      ("function", Wire.string (Funcs.name kf));
      ("definitions", shown (List.filter_map describe (definitions annotations used)));
      ("lemmas", shown (List.filter_map describe (List.filter is_relevant annotations)));
    ]

let logic_in text =
  let words = Str.split (Str.regexp "[^A-Za-z0-9_]+") text in
  let named =
    List.filter
      (function Dfun_or_pred (info, _) -> List.mem info.l_var_info.lv_name words | _ -> false)
      (Funcs.user_annotations ())
  in
  let own = List.filter_map (function Dfun_or_pred (info, _) -> Some info | _ -> None) named in
  definitions (Funcs.user_annotations ()) (own @ (Uses.of_annotations named).logic)

(* The preconditions, and the invariants and assertions that come before the clause. *)
let premises kf (target : Markers.target) (own : Clause.fact) =
  let rank stmt = Option.value (Stmts.id stmt) ~default:0 in
  let precedes (clause : Clause.t) =
    match (clause.kind, clause.stmt, target.stmt) with
    | Requires, _, _ -> true
    | (Loop_invariant | Assert | Admit), Some stmt, Some own -> rank stmt <= rank own
    | (Loop_invariant | Assert | Admit), _, None -> own.kind <> Requires
    | _ -> false
  in
  let is_other clause = Clause.marker ~owner:(Funcs.name kf) clause <> own.marker in
  List.filter (fun clause -> precedes clause && is_other clause) (List.map Clause.describe (Markers.written kf))

let property_context (target : Markers.target) =
  let fact =
    match target.clause with
    | Some clause -> clause.fact
    | None ->
      Refusal.refuse
        "`property_marker` names a statement, an expression or a symbol; give a clause's marker or a goal's id"
  in
  let variable e =
    Wire.obj [ ("name", Wire.string (Plain_c.exp e)); ("type", Wire.string (Show.typ (Cil.typeOf e))) ]
  in
  let premises kf = Wire.list (fun (clause : Clause.t) -> Wire.string clause.text) (premises kf target fact) in
  Wire.obj
    [
      ("clause", Encode_clause.fact fact);
      ( "statement",
        match (target.kf, target.stmt) with Some kf, Some stmt -> Wire.obj (Outline.locate kf stmt) | _ -> `Null );
      ("variables", Wire.list variable (Markers.operands target));
      ("premises", Option.fold ~none:(`List []) ~some:premises target.kf);
      ("definitions", shown (List.filter_map describe (logic_in fact.text)));
    ]
