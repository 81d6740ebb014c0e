open Cil_types

type subject = Nothing | Cell of string * Accesses.cell | Call of varinfo * exp list
type tree = Logic_ptree.lexpr

let has (property : Meta_syntax.property) test =
  List.exists (fun (tree : tree) -> test tree.lexpr_node) (Parse_tree.subtrees property.formula)

let uses_formals property = has property (function PLapp ("\\formal", _, _) -> true | _ -> false)

let uses_label property label =
  has property (function
      | PLapp (_, labels, _) -> List.mem label labels
      | PLat (_, used) | PLvalid (Some used, _) | PLvalid_read (Some used, _) | PLinitialized (Some used, _) ->
        used = label
      | _ -> false)

let parameter_name keyword name = keyword ^ "(" ^ name ^ ")"

(* Two functions of different types do not compare in ACSL, so a direct call is decided by name. *)
let rec resolve declaration kf subject (tree : tree) =
  let rec named_function (tree : tree) =
    match tree.lexpr_node with
    | PLunop (Uamp, inner) | PLcast (_, inner) -> named_function inner
    | PLvar name -> ( try Some (Globals.Functions.get (Declaration.global declaration name)) with Not_found -> None)
    | _ -> None
  in
  let rec denoted (tree : tree) =
    match (tree.lexpr_node, subject) with
    | PLcast (_, inner), _ -> denoted inner
    | PLvar "\\called", Call (f, _) -> Some f
    | PLvar "\\func", _ -> Some (Kernel_function.get_vi kf)
    | _ -> None
  in
  let is_callee a b =
    match ((denoted a, named_function b), (denoted b, named_function a)) with
    | (Some f, Some named), _ | _, (Some f, Some named) -> Some (Kernel_function.get_vi named == f)
    | _ -> None
  in
  let again = resolve declaration kf subject in
  let otherwise () = Parse_tree.map_children again tree in
  let decided ~if_same a b =
    match is_callee a b with
    | Some same -> Parse_tree.replace tree (if same = if_same then PLtrue else PLfalse)
    | None -> otherwise ()
  in
  match tree.lexpr_node with
  | PLapp ((("\\formal" | "\\called_arg") as keyword), [], [ name ]) ->
    Parse_tree.replace tree (PLvar (parameter_name keyword (Parse_tree.identifier ~what:"a parameter's name" name)))
  (* What is said of one callee's arguments need not type for another. *)
  | PLimplies (({ lexpr_node = PLrel _; _ } as test), _) when (again test).lexpr_node = PLfalse ->
    Parse_tree.replace tree PLtrue
  | PLrel (a, Eq, b) -> decided ~if_same:true a b
  | PLrel (a, Neq, b) | PLseparated [ a; b ] -> decided ~if_same:false a b
  | _ -> otherwise ()

let guard (tree : tree) : (tree * Logic_ptree.lexpr_node) option =
  match tree.lexpr_node with
  | PLapp ("\\tguard", [], [ inner ]) -> Some (inner, PLtrue)
  | PLapp ("\\fguard", [], [ inner ]) -> Some (inner, PLfalse)
  | _ -> None

(* A guard hides what depends on the function or the access. A misspelt name would make it hide everything, so that
   stays an error. *)
let is_misspelling error =
  List.exists (fun part -> Basics.contains ~part error) [ "unbound"; "logic label"; "no such predicate" ]
  && not (List.exists (fun part -> Basics.contains ~part error) [ "\\formal("; "\\called_arg(" ])

(* Each guard is typed in its place, innermost first, with those not yet kept replaced by their defaults. *)
let type_guarded typed formula =
  let rec keeping kept tree =
    match guard tree with
    | Some (inner, default) -> if List.memq tree kept then keeping kept inner else Parse_tree.replace tree default
    | None -> Parse_tree.map_children (keeping kept) tree
  in
  let guards = List.filter (fun tree -> Option.is_some (guard tree)) (Parse_tree.subtrees formula) in
  let rec exposing wanted kept tree =
    match guard tree with
    | Some (inner, _) when tree == wanted -> keeping kept inner
    | Some _ when not (List.memq wanted (Parse_tree.subtrees tree)) -> keeping kept tree
    | Some (inner, _) -> exposing wanted kept inner
    | None -> Parse_tree.map_children (exposing wanted kept) tree
  in
  let decide tree kept =
    match typed (exposing tree kept formula) with
    | _ -> tree :: kept
    | exception Compat.Ill_typed error when not (is_misspelling error) -> kept
  in
  let kept = List.fold_right decide guards [] in
  (typed (keeping kept formula), guards <> [] && kept = [])

let rec simplify atom p =
  let again = simplify atom in
  match p.pred_content with
  | Pand (a, b) -> Logic_const.pand (again a, again b)
  | Por (a, b) -> Logic_const.por (again a, again b)
  | Pimplies (a, b) -> Logic_const.pimplies (again a, again b)
  | Pnot a -> Logic_const.pnot (again a)
  | Pforall (binders, a) -> Terms.forall binders (again a)
  | Plet (info, a) -> ( match again a with { pred_content = Ptrue; _ } as a -> a | a -> Logic_const.plet info a)
  | _ -> atom p

let rec variable_of t =
  match (Formula.bare t).term_node with
  | TAddrOf (TVar v, _) | TStartOf (TVar v, _) -> v.lv_origin
  | TBinOp ((PlusPI | MinusPI), start, _) -> variable_of start
  | _ -> None

let rec members t = match (Formula.bare t).term_node with Tunion all -> List.concat_map members all | _ -> [ t ]

(* WP keeps the members of a union apart, so what lies in one stands for the whole union. *)
let rec enclosing_union t =
  let rec outer lval = function
    | TField (f, _) when not f.fcomp.cstruct -> Option.map (Terms.address lval) (Pointer_terms.type_of_lval lval)
    | TField (f, rest) -> outer (Logic_const.addTermOffsetLval (TField (f, TNoOffset)) lval) rest
    | TIndex (i, rest) -> outer (Logic_const.addTermOffsetLval (TIndex (i, TNoOffset)) lval) rest
    | TNoOffset | TModel _ -> None
  in
  match (Formula.bare t).term_node with
  | TAddrOf (host, offset) | TStartOf (host, offset) -> outer (host, TNoOffset) offset
  | TBinOp ((PlusPI | MinusPI), start, _) -> enclosing_union start
  | _ -> None

(* Distinct variables never overlap, and no pointer reaches a local whose address is never taken. Saying so here keeps
   locals out of WP's memory. WP would take an overflow to stay inside its variable, so that is a goal. *)
let decide_overlap kf placeholder (cell : Accesses.cell) p =
  let is_cell t = match Terms.variable (Formula.bare t) with Some v -> v == placeholder | None -> false in
  let apart other =
    match (Accesses.holder cell.address, variable_of other) with
    | _ when Accesses.is_string_literal cell.address && Option.is_some (variable_of other) -> Some Logic_const.ptrue
    | Some (v, _), Some w when v == w -> None
    | Some (v, inside), known ->
      let is_formal t =
        match t.term_node with
        | TAddrOf (TVar w, _) | TStartOf (TVar w, _) -> w.lv_origin == Some v || w == Cil.cvar_to_lvar v
        | _ -> false
      in
      let is_private = not (v.vglob || Code_edit.escapes kf v || List.exists is_formal (Terms.subterms other)) in
      if Option.is_some known || is_private then Some (if cell.is_bounded then inside else Logic_const.ptrue)
      else None
    | None, _ -> None
  in
  let separated own other =
    match apart other with
    | Some p -> p
    | None -> Logic_const.pseparated [ own; Option.value (enclosing_union other) ~default:other ]
  in
  match p.pred_content with
  | Pseparated operands -> (
      match List.partition is_cell operands with
      | [ own ], others ->
        let among_others = if List.length others > 1 then [ Logic_const.pseparated others ] else [] in
        Logic_const.pands
          (Basics.unique_by Show.predicate (List.map (separated (Formula.bare own)) (List.concat_map members others))
           @ among_others)
      | _ -> p)
  | Prel (((Req | Rneq) as relation), a, b) when is_cell a <> is_cell b -> (
      let other = if is_cell a then b else a in
      match (apart other, enclosing_union other) with
      | Some distinct, _ -> if relation = Rneq then distinct else Logic_const.pnot distinct
      | None, Some _ ->
        Refusal.refuse "%s lies in a union: say \\separated, which covers its other members" (Show.term other)
      | None, None -> p)
  | _ -> p

(* The variable or the target of a pointer that the access names, without its members and indices. *)
let host (cell : Accesses.cell) =
  let address =
    match cell.address.term_node with
    | TAddrOf ((TVar { lv_origin = Some v; _ } as host), _) | TStartOf ((TVar { lv_origin = Some v; _ } as host), _)
      ->
      Terms.address (host, TNoOffset) v.vtype
    | TAddrOf (TMem pointer, _) | TStartOf (TMem pointer, _) -> pointer
    | _ -> cell.address
  in
  { cell with address }

(* The words that the formula may use, each with its value, and with the cell that it is the address of. *)
let meanings kf subject =
  let address f = Terms.address_of_lval (Cil.var f) in
  ("\\func", address (Kernel_function.get_vi kf), None)
  ::
  (match subject with
   | Nothing -> []
   | Cell (name, cell) ->
     [ (name, cell.address, Some cell); ("\\lhost_" ^ Str.string_after name 1, (host cell).address, Some (host cell)) ]
   | Call (f, args) ->
     ("\\called", address f, None)
     :: List.map
       (fun (v, t) -> (parameter_name "\\called_arg" v.vorig_name, t, None))
       (Terms.arguments (Globals.Functions.get f) args))

let instantiate (declaration : Meta_syntax.property Declaration.t) kf ~labels subject =
  let formal v = (parameter_name "\\formal" v.vorig_name, Cil.cvar_to_lvar v) in
  let formula = resolve declaration kf subject declaration.content.formula in
  let bound =
    List.filter (fun (name, _, _) -> List.mem name (Parse_tree.names formula)) (meanings kf subject)
    |> List.map (fun (name, t, cell) -> (Cil_const.make_logic_var_local name t.term_type, t, cell))
  in
  let variables =
    List.map (fun (v, _, _) -> (v.lv_name, v)) bound @ List.map formal (Kernel_function.get_formals kf)
  in
  match type_guarded (Declaration.predicate declaration ~variables ~labels) formula with
  | exception Compat.Ill_typed error ->
    let advice =
      if is_misspelling error then "" else "; put what holds only for some types or functions in \\tguard or \\fguard"
    in
    Refusal.refuse "in %s, the formula does not type: %s%s" (Funcs.name kf) (Basics.one_line error) advice
  | p, is_all_hidden -> (
      let decide p (v, _, cell) = Option.fold ~none:p ~some:(fun cell -> simplify (decide_overlap kf v cell) p) cell in
      let with_values p = List.fold_left (fun p (v, t, _) -> Terms.bind v t p) (List.fold_left decide p bound) bound in
      match (simplify Fun.id p, subject) with
      | { pred_content = Ptrue; _ }, _ when is_all_hidden -> None
      | p, Cell (_, cell) -> Some (Terms.forall cell.indices (Logic_const.pimplies (cell.range, with_values p)))
      | p, _ -> Some (with_values p))
