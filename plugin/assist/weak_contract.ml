open Cil_types

(* A location without its indices: a variable, then fields and dereferences. *)
type step = Deref | Member of string
type path = { base : int; steps : step list }

let extend path steps = Option.map (fun p -> { p with steps = p.steps @ steps }) path

let rec offset_steps = function
  | TNoOffset -> []
  | TField (f, rest) -> Member f.fname :: offset_steps rest
  | TIndex (_, rest) | TModel (_, rest) -> offset_steps rest

let rec path_of_lval (host, offset) =
  match host with
  | TVar v -> Some { base = (match v.lv_origin with Some c -> c.vid | None -> -v.lv_id); steps = offset_steps offset }
  | TResult _ -> Some { base = 0; steps = offset_steps offset }
  | TMem address -> extend (pointee address) (offset_steps offset)

and pointee address =
  let address = Formula.bare address in
  match address.term_node with
  | TLval lval -> extend (path_of_lval lval) [ Deref ]
  | TAddrOf lval | TStartOf lval -> path_of_lval lval
  | TBinOp ((PlusPI | MinusPI), start, _) | Tat (start, _) -> pointee start
  | _ -> None

let rec is_prefix a b = match (a, b) with [], _ -> true | x :: a, y :: b -> x = y && is_prefix a b | _ -> false
let rec drop_prefix a b = match (a, b) with _ :: a, _ :: b -> drop_prefix a b | _ -> b

(* One is a part of the other, with no pointer between them. *)
let overlaps a b =
  let inside whole part =
    is_prefix whole.steps part.steps && not (List.mem Deref (drop_prefix whole.steps part.steps))
  in
  a.base = b.base && (inside a b || inside b a)

let is_earlier = function BuiltinLabel (Old | Pre | Init) -> true | _ -> false

(* The locations whose final values the predicate speaks of, and the pointers whose whole targets it does, through a
   function that cannot be unfolded. *)
let mentions p =
  let values = ref [] and targets = ref [] and depth = ref 0 and unfolding = ref [] in
  let note found path = Option.iter (fun path -> found := path :: !found) path in
  let visitor =
    object (self)
      inherit Cil.nopCilVisitor

      method private apply info labels args =
        let is_new = !depth < 32 && not (List.memq info !unfolding) in
        let this = (self :> Cil.cilVisitor) in
        let within visit body =
          incr depth;
          unfolding := info :: !unfolding;
          ignore (visit this body);
          unfolding := List.tl !unfolding;
          decr depth
        in
        match (Formula.unfold_predicate info labels args, Formula.unfold_term info labels args) with
        | Some body, _ -> if is_new then within Cil.visitCilPredicate body
        | _, Some body -> if is_new then within Cil.visitCilTerm body
        | None, None ->
          if labels <> [] && not (List.for_all is_earlier labels) then begin
            List.iter (fun a -> note targets (pointee a)) args;
            match info.l_body with
            | LBreads read -> List.iter (fun t -> ignore (Cil.visitCilTerm this t.it_content)) read
            | _ -> ()
          end;
          List.iter (fun a -> ignore (Cil.visitCilTerm this a)) args

      method! vterm t =
        match t.term_node with
        | Tat (_, label) when is_earlier label -> Cil.SkipChildren
        | Tapp (info, labels, args) ->
          if labels = [] || not (List.for_all is_earlier labels) then self#apply info labels args;
          Cil.SkipChildren
        | TLval lval ->
          note values (path_of_lval lval);
          Cil.DoChildren
        | _ -> Cil.DoChildren

      method! vpredicate p =
        match p.pred_content with
        | Pat (_, label) when is_earlier label -> Cil.SkipChildren
        | Prel (_, a, b) when Logic_utils.is_same_term a b -> Cil.SkipChildren
        | Papp (info, labels, args) ->
          if labels = [] || not (List.for_all is_earlier labels) then self#apply info labels args;
          Cil.SkipChildren
        | Pinitialized (_, address) ->
          note values (pointee address);
          Cil.DoChildren
        | _ -> Cil.DoChildren
    end
  in
  ignore (Cil.visitCilPredicate visitor p);
  (!values, !targets)

let postconditions b =
  List.filter_map (fun (kind, p) -> if kind = Normal then Some p.ip_content.tp_statement else None) b.b_post_cond

(* What a postcondition says that [\result] points to. *)
let rec results p =
  let is_result t = match (Formula.bare t).term_node with TLval (TResult _, TNoOffset) -> true | _ -> false in
  match p.pred_content with
  | Prel (Req, a, b) when is_result a -> Option.to_list (pointee b)
  | Prel (Req, a, b) when is_result b -> Option.to_list (pointee a)
  | Pand (a, b) | Por (a, b) -> results a @ results b
  | Pimplies (_, p) | Pexists (_, p) -> results p
  | _ -> []

let is_described behaviors =
  let claims = List.concat_map postconditions behaviors in
  let values, targets = List.split (List.map mentions claims) and results = List.concat_map results claims in
  let with_aliases = function
    | { base = 0; steps = Deref :: rest } as path ->
      path :: List.map (fun result -> { result with steps = result.steps @ rest }) results
    | path -> [ path ]
  in
  let values = List.concat_map with_aliases (List.concat values)
  and targets = List.concat_map with_aliases (List.concat targets) in
  fun path ->
    List.exists (overlaps path) values
    || List.exists (fun t -> t.base = path.base && is_prefix t.steps path.steps) targets

(* The names of the fields that the function or its callees may write. *)
let written_fields kf =
  let found = ref [] in
  let rec fields = function
    | NoOffset -> ()
    | Field (f, rest) ->
      found := f :: !found;
      fields rest
    | Index (_, rest) -> fields rest
  in
  let note stmt =
    match (stmt.skind, Calls.of_stmt stmt) with
    | Instr (Set ((_, offset), _, _)), _ | _, Some { result = Some (_, offset); _ } -> fields offset
    | _ -> ()
  in
  List.iter (fun f -> List.iter note (Funcs.statements f)) (Calls.closure [ kf ]);
  !found

(* An assigned structure stands for those of its fields that the code writes. *)
let rec parts ~written name path typ =
  match Compat.shape typ with
  | Array (cell, _) -> parts ~written name path cell
  | Comp { cstruct = true; cfields = Some fields; _ } ->
    let of_field f =
      parts ~written (name ^ ", field " ^ f.fname) { path with steps = path.steps @ [ Member f.fname ] } f.ftype
    in
    (name, path) :: List.concat_map of_field (List.filter (fun f -> List.memq f (Lazy.force written)) fields)
  | _ -> [ (name, path) ]

let rec locations t = match t.term_node with Tunion all -> List.concat_map locations all | _ -> [ t ]

let is_exempt t =
  let exempt = ref false in
  let check t =
    match t.term_node with
    | TLval (TVar { lv_origin = Some v; _ }, _)
    | TAddrOf (TVar { lv_origin = Some v; _ }, _)
    | TStartOf (TVar { lv_origin = Some v; _ }, _) ->
      if (v.vglob && Place.in_libc v.vdecl) || (v.vglob && Funcs.is_generated_variable v) then exempt := true
    | _ -> ()
  in
  Formula.iter (Logic_const.prel (Req, t, t)) ~term:check;
  !exempt || match t.term_node with TLval (TResult _, _) -> true | _ -> false

let unconstrained kf behaviors b =
  let applicable =
    if b.b_assumes = [] then behaviors else List.filter (fun other -> other == b || other.b_assumes = []) behaviors
  in
  let is_described = is_described applicable and written = lazy (written_fields kf) in
  let of_location t =
    let cell = match t.term_type with Ltype (_, [ Ctype typ ]) | Ctype typ -> typ | _ -> Compat.void_type in
    match (Formula.bare t).term_node with
    | TLval lval when not (is_exempt t) ->
      Option.bind (path_of_lval lval) @@ fun path ->
      List.find_opt (fun (_, part) -> not (is_described part)) (parts ~written (Show.term t) path cell)
      |> Option.map (fun (detail, _) ->
          Finding.make ~owner:kf ~detail Unconstrained_assigns t.term_loc ("assigns " ^ Show.term t))
    | _ -> None
  in
  match b.b_assigns with
  | WritesAny -> []
  | Writes froms -> List.filter_map of_location (List.concat_map (fun (target, _) -> locations target.it_content) froms)

(* [\exists x; A ==> B] holds as soon as one x falsifies A. *)
let hollow_existentials kf =
  let found = ref [] in
  let rec is_implication p =
    match p.pred_content with Pimplies _ -> true | Pexists (_, inner) -> is_implication inner | _ -> false
  in
  let predicate p =
    match p.pred_content with
    | Pexists (_, body) when is_implication body && not (Place.in_libc p.pred_loc) ->
      found := Finding.make ~owner:kf Exists_over_implication p.pred_loc (Show.predicate p) :: !found
    | _ -> ()
  in
  let bodies =
    List.filter_map (fun info -> match info.l_body with LBpred p -> Some p | _ -> None) (Uses.of_contract kf).logic
  in
  List.iter (Formula.iter ~predicate)
    (List.map (fun p -> p.tp_statement) (Funcs.predicates (Compat.written_spec kf)) @ bodies);
  Basics.unique_by (fun (f : Finding.t) -> Compat.line_of_loc f.loc) (List.rev !found)

let trivial_parts kf =
  let varies t =
    List.exists (fun t -> match t.term_node with TLval _ -> true | _ -> false) (Walk.terms (Walk.term t))
  in
  let rec tautologies p =
    match p.pred_content with
    | Prel ((Req | Rle | Rge), a, b) when Logic_utils.is_same_term a b && varies a -> [ (Finding.Tautology, p) ]
    | Pand (a, b) | Por (a, b) -> tautologies a @ tautologies b
    | Pimplies (_, p) | Pforall (_, p) -> tautologies p
    | _ -> []
  and alone p = match p.pred_content with Pseparated [ _ ] -> Some (Finding.Separated_alone, p) | _ -> None in
  let invariant (_, annotation) = match annotation.annot_content with AInvariant (_, _, p) -> Some p | _ -> None in
  let of_clause { tp_statement = whole; _ } =
    tautologies whole @ List.filter_map alone (Walk.predicates (Walk.predicate whole))
    |> List.map (fun (kind, p) ->
        Finding.make ~owner:kf kind (Place.first_known [ p.pred_loc; Funcs.loc kf ]) (Show.predicate p))
  in
  List.concat_map of_clause
    (Funcs.predicates (Compat.written_spec kf) @ List.filter_map invariant (Funcs.code_annotations kf))

let in_contract kf =
  let behaviors = (Compat.written_spec kf).spec_behavior in
  Basics.unique_by (fun (f : Finding.t) -> f.text) (List.concat_map (unconstrained kf behaviors) behaviors)
  @ hollow_existentials kf @ trivial_parts kf

(* A [return] after an endless loop only quiets compilers. *)
let unreachable kf =
  let is_reached = Control_flow.is_reached ~goes_on:(Fun.const true) kf in
  let has_effect stmt =
    match stmt.skind with
    | Instr (Set ((Var { vname = "__retres"; _ }, _), value, _)) -> not (Cil.isConstant value)
    | Instr (Set _ | Call _ | Asm _) -> true
    | _ -> false
  in
  match List.find_opt (fun stmt -> has_effect stmt && not (is_reached stmt)) (Walk.statements (Walk.body kf)) with
  | Some stmt -> [ Finding.at kf stmt Unreachable_code ]
  | None -> []

let findings kf = if Funcs.is_generated kf then [] else unreachable kf @ in_contract kf
