open Cil_types

(* A sum of parameters, each with its coefficient, and a constant. *)
type linear = { coefficients : (int * Z.t) list; constant : Z.t }

let scale k l =
  { coefficients = List.map (fun (v, c) -> (v, Z.mul k c)) l.coefficients; constant = Z.mul k l.constant }

let add a b =
  let coefficient l v = Option.value (List.assoc_opt v l.coefficients) ~default:Z.zero in
  let variables = List.sort_uniq compare (List.map fst (a.coefficients @ b.coefficients)) in
  let sums = List.map (fun v -> (v, Z.add (coefficient a v) (coefficient b v))) variables in
  { coefficients = List.filter (fun (_, c) -> Z.sign c <> 0) sums; constant = Z.add a.constant b.constant }

let subtract a b = add a (scale Z.minus_one b)

let is_integer v =
  match v.lv_type with
  | Linteger -> true
  | Ctype typ -> ( match Compat.shape typ with Int _ -> true | _ -> false)
  | _ -> false

let variable v = { coefficients = [ (v.lv_id, Z.one) ]; constant = Z.zero }

(* A cast to a C type may wrap, so only widenings to [integer] are looked through. *)
let rec widened t =
  match Compat.cast_operand t with Some inner when t.term_type = Linteger -> widened inner | _ -> t

let rec linear t =
  let both combine a b = Option.bind (linear a) (fun a -> Option.map (combine a) (linear b)) in
  match ((widened t).term_node, Formula.constant t) with
  | _, Some constant -> Some { coefficients = []; constant }
  | TLval (TVar v, TNoOffset), _ when is_integer v -> Some (variable v)
  | TBinOp (PlusA, a, b), _ -> both add a b
  | TBinOp (MinusA, a, b), _ -> both subtract a b
  | TUnOp (Neg, a), _ -> Option.map (scale Z.minus_one) (linear a)
  | _ -> None

type fact = Nonnegative of linear | Nonzero of linear

let rec facts ~positive p =
  let strictly l = Nonnegative { l with constant = Z.pred l.constant } in
  match p.pred_content with
  | Pnot inner -> facts ~positive:(not positive) inner
  | Pand (a, b) when positive -> facts ~positive a @ facts ~positive b
  | Por (a, b) when not positive -> facts ~positive a @ facts ~positive b
  | Prel (relation, a, b) -> (
      match (linear a, linear b) with
      | Some a, Some b -> (
          match (relation, positive) with
          | Rge, true | Rlt, false -> [ Nonnegative (subtract a b) ]
          | Rle, true | Rgt, false -> [ Nonnegative (subtract b a) ]
          | Rgt, true | Rle, false -> [ strictly (subtract a b) ]
          | Rlt, true | Rge, false -> [ strictly (subtract b a) ]
          | Rneq, true | Req, false -> [ Nonzero (subtract a b) ]
          | Req, true | Rneq, false -> [])
      | _ -> [])
  | _ -> []

let is_same a b = a.l_var_info.lv_id = b.l_var_info.lv_id

(* Each use of the definition in its own body: the arguments, and what the
   conditions around it guarantee. *)
let recursive_calls info =
  let calls = ref [] and known = ref [] in
  let visitor =
    object (self)
      inherit Cil.nopCilVisitor
      method private predicate p = ignore (Cil.visitCilPredicate (self :> Cil.cilVisitor) p)
      method private term t = ignore (Cil.visitCilTerm (self :> Cil.cilVisitor) t)

      method private under test ~positive visit =
        let outer = !known in
        known := facts ~positive test @ outer;
        visit ();
        known := outer

      method! vlogic_info_use _ = Cil.SkipChildren

      method! vterm t =
        match (t.term_node, Compat.term_conditional t) with
        | _, Some (test, yes, no) ->
          self#predicate test;
          self#under test ~positive:true (fun () -> self#term yes);
          self#under test ~positive:false (fun () -> self#term no);
          Cil.SkipChildren
        | TLval (TVar v, _), _ when v.lv_id = info.l_var_info.lv_id ->
          calls := ([], []) :: !calls;
          Cil.DoChildren
        | Tapp (callee, _, args), _ when is_same callee info ->
          calls := (args, !known) :: !calls;
          Cil.DoChildren
        | _ -> Cil.DoChildren

      method! vpredicate p =
        let guarded test ~positive rest =
          self#predicate test;
          self#under test ~positive (fun () -> self#predicate rest);
          Cil.SkipChildren
        in
        match (p.pred_content, Compat.predicate_conditional p) with
        | _, Some (test, yes, no) ->
          self#under test ~positive:true (fun () -> self#predicate yes);
          guarded test ~positive:false no
        | (Pand (test, rest) | Pimplies (test, rest)), _ -> guarded test ~positive:true rest
        | Por (test, rest), _ -> guarded test ~positive:false rest
        | Papp (callee, _, args), _ when is_same callee info ->
          calls := (args, !known) :: !calls;
          Cil.DoChildren
        | _ -> Cil.DoChildren
    end
  in
  (match info.l_body with
   | LBterm t -> ignore (Cil.visitCilTerm visitor t)
   | LBpred p -> ignore (Cil.visitCilPredicate visitor p)
   | _ -> ());
  !calls

let argument_for info args v =
  List.find_map
    (fun (p, a) -> if p.lv_id = v then Some a else None)
    (if List.length args = List.length info.l_profile then List.combine info.l_profile args else [])

(* The constant that the call adds to the measure. *)
let change info measure args =
  let term sum (v, k) =
    Option.bind sum @@ fun sum ->
    Option.map (fun l -> add sum (scale k l)) (Option.bind (argument_for info args v) linear)
  in
  Option.bind (List.fold_left term (Some { coefficients = []; constant = Z.zero }) measure.coefficients)
  @@ fun next -> match subtract next measure with { coefficients = []; constant } -> Some constant | _ -> None

(* The measure falls by a constant, and a condition bounds it from below. *)
let falls_linearly info measure (args, known) =
  let bounds = function Nonnegative l -> (subtract l measure).coefficients = [] | Nonzero _ -> false in
  List.exists bounds known && Option.fold ~none:false ~some:(fun k -> Z.sign k < 0) (change info measure args)

let is_kept info measure (args, _) = Option.fold ~none:false ~some:(Z.equal Z.zero) (change info measure args)

(* A nonzero parameter is divided, or becomes a remainder by itself: its absolute value falls. *)
let shrinks info parameter (args, known) =
  let itself = variable parameter in
  let is_parameter t = linear t = Some itself in
  let nonzero = function
    | Nonzero l -> l = itself || l = scale Z.minus_one itself
    | Nonnegative l -> l.coefficients = itself.coefficients && Z.sign l.constant < 0
  in
  List.exists nonzero known
  &&
  match Option.map (fun a -> (widened a).term_node) (argument_for info args parameter.lv_id) with
  | Some (TBinOp (Div, a, by)) ->
    is_parameter a && Option.fold ~none:false ~some:(fun k -> Z.gt k Z.one) (Formula.constant by)
  | Some (TBinOp (Mod, _, by)) -> is_parameter by
  | _ -> false

let decreases info calls =
  let parameters = List.filter (fun v -> is_integer v) info.l_profile in
  let singles = List.map variable parameters in
  let pairs =
    List.concat_map
      (fun a -> List.concat_map (fun b -> if a = b then [] else [ subtract a b; add a b ]) singles)
      singles
  in
  let measures = singles @ List.map (scale Z.minus_one) singles @ pairs in
  let orders =
    List.map (fun measure -> (falls_linearly info measure, is_kept info measure)) measures
    @ List.map (fun parameter -> (shrinks info parameter, is_kept info (variable parameter))) parameters
  in
  (* Lexicographic: the first measure falls or is kept at each call, and the next is for the calls that keep it. *)
  let rec ends calls =
    let fits (falls, kept) = List.exists falls calls && List.for_all (fun call -> falls call || kept call) calls in
    List.length calls = 0
    ||
    match List.find_opt fits orders with
    | Some (falls, _) -> ends (List.filter (fun call -> not (falls call)) calls)
    | None -> false
  in
  ends calls

let mentions info p = List.exists (fun (callee, _) -> is_same callee info) (Walk.applications (Walk.predicate p))

(* An inductive predicate is consistent when each case concludes it, from
   premises that use it only positively. *)
let is_positive_case info case =
  let in_terms terms = List.exists (fun t -> mentions info (Logic_const.prel (Req, t, t))) terms in
  let rec positive p =
    match p.pred_content with
    | Papp (callee, _, args) when is_same callee info -> not (in_terms args)
    | Pand (a, b) | Por (a, b) -> positive a && positive b
    | Pforall (_, body) | Pexists (_, body) | Pat (body, _) -> positive body
    | Pimplies (a, b) -> (not (mentions info a)) && positive b
    | _ -> not (mentions info p)
  in
  let rec concludes p =
    match p.pred_content with
    | Pforall (_, body) -> concludes body
    | Plet (bound, body) ->
      (not (mentions info { p with pred_content = Plet (bound, Logic_const.ptrue) })) && concludes body
    | Pimplies (premise, rest) -> positive premise && concludes rest
    | Papp (callee, _, args) -> is_same callee info && not (in_terms args)
    | _ -> false
  in
  concludes case

let is_mutually_recursive info =
  let uses other = (Uses.of_annotations [ Dfun_or_pred (other, Compat.unknown_loc) ]).logic in
  List.exists (fun other -> (not (is_same other info)) && List.exists (is_same info) (uses other)) (uses info)

(* WP does not follow the memory that a definition reads from one of its labels to another. *)
let keeps_labels info =
  let keeps (callee, labels) =
    (not (is_same callee info)) || List.equal Cil_datatype.Logic_label.equal labels info.l_labels
  in
  List.length info.l_labels < 2 || List.for_all keeps (Walk.applications (Walk.definitions [ info ]))

let holds info =
  (not (is_mutually_recursive info))
  &&
  match info.l_body with
  | LBinductive cases -> List.for_all (fun (_, _, _, case) -> is_positive_case info case) cases
  | _ -> keeps_labels info && decreases info (recursive_calls info)
