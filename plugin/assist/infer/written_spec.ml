open Cil_types

type contract = {
  requires : Sym.t list;
  assigns : Route.region list option;
  ensures : Sym.t list;
  reads : Route.region list;
}

type loop_clauses = { has_invariant : bool; has_assigns : bool; has_variant : bool }

type scene = {
  moment : Sym.version;
  bound : (int * Sym.t) list;
  labels : (string * Sym.version) list;
  unfolding : logic_info list;
}

let unreadable () = raise (Sym.Unsupported "its ACSL is beyond inference")
let at moment = { moment; bound = []; labels = []; unfolding = [] }

let bind scene variables values =
  { scene with bound = List.map2 (fun v value -> (v.lv_id, value)) variables values @ scene.bound }

let moment_of scene = function
  | BuiltinLabel (Old | Pre) -> Sym.pre
  | BuiltinLabel Here -> scene.moment
  | BuiltinLabel Post -> Sym.now
  | BuiltinLabel LoopEntry -> Sym.loop_entry
  | FormalLabel name -> Option.value (List.assoc_opt name scene.labels) ~default:scene.moment
  | _ -> unreadable ()

let rec c_type = function Ctype typ -> typ | Ltype (_, [ element ]) -> c_type element | _ -> unreadable ()
let is_pointer t = match t.term_type with Ctype typ -> C_types.sort typ = Some Pointer | _ -> false

let is_recursive info =
  let found = ref false in
  let note other = if other == info then found := true in
  let predicate p = match p.pred_content with Papp (other, _, _) -> note other | _ -> () in
  let term t = match t.term_node with Tapp (other, _, _) -> note other | _ -> () in
  (match info.l_body with
   | LBpred p -> Formula.iter ~predicate ~term p
   | LBterm t -> Formula.iter ~predicate ~term (Logic_const.prel (Req, t, t))
   | _ -> found := true);
  !found

let relation ~pointers relation a b =
  let a, b = if pointers && relation <> Req && relation <> Rneq then (Sym.distance a b, Sym.int 0) else (a, b) in
  let equal = if pointers then Sym.same else Sym.eq in
  match relation with
  | Rlt -> Sym.lt a b
  | Rgt -> Sym.lt b a
  | Rle -> Sym.le a b
  | Rge -> Sym.le b a
  | Req -> equal a b
  | Rneq -> Sym.not_ (equal a b)

let comparisons = [ (Lt, Rlt); (Gt, Rgt); (Le, Rle); (Ge, Rge); (Eq, Req); (Ne, Rneq) ]
let operators = [ (Div, "/"); (Mod, "%"); (Shiftlt, "<<"); (Shiftrt, ">>"); (BAnd, "&"); (BOr, "|"); (BXor, "^") ]
let as_number condition = Sym.ite condition (Sym.int 1) (Sym.int 0)

(* libc defines it by axioms. *)
let string_length args =
  let length = Sym.App ("strlen", args) and k = Sym.fresh () in
  let char i = Sym.Read (Sym.pre, Sym.shift (Sym.deref (List.hd args)) i, Integer IChar) in
  let before_end =
    Sym.implies (Sym.between (Sym.int 0) (Bound k) (Sym.plus length (-1))) (Sym.ne (char (Bound k)) (Sym.int 0))
  in
  Sym.implies (Sym.le (Sym.int 0) length) (Sym.conj [ Sym.eq (char length) (Sym.int 0); Sym.forall k before_end ])

let rec term scene t : Sym.t =
  let go = term scene and truth t = Sym.ne (term scene t) (Sym.int 0) in
  match (t.term_node, Compat.cast_operand t, Compat.term_conditional t) with
  | _, Some inner, _ -> (
      match (t.term_type, go inner) with
      | Ctype typ, value -> (
          match (C_types.sort typ, value) with
          | Some (Integer kind), _ -> Sym.wrap kind value
          | Some Pointer, Num _ -> Null
          | _ -> value)
      | Lreal, _ -> unreadable ()
      | _, value -> value)
  | _, _, Some (c, a, b) -> Sym.ite (predicate scene c) (go a) (go b)
  | TLval (TVar v, TNoOffset), _, _ when List.mem_assoc v.lv_id scene.bound -> List.assoc v.lv_id scene.bound
  | TLval (TVar ({ lv_origin = None; _ } as v), TNoOffset), _, _ -> (
      match Logic_env.find_logic_cons v with info -> apply scene info [] [] | exception Not_found -> unreadable ())
  | TLval lval, _, _ -> (
      let loc = location scene lval in
      match C_types.sort (c_type t.term_type) with
      | Some sort -> Read ((if loc.root = Returned then Sym.now else scene.moment), loc, sort)
      | None -> unreadable ())
  | TAddrOf lval, _, _ -> Sym.address (location scene lval)
  | TStartOf lval, _, _ ->
    Sym.address (Sym.extend (location scene lval) [ C_types.index (c_type (Cil.typeOfTermLval lval)) (Sym.int 0) ])
  | TUnOp (Neg, a), _, _ -> Sym.neg (go a)
  | TUnOp (BNot, a), _, _ -> Sym.sub (Sym.int (-1)) (go a)
  | TUnOp (LNot, a), _, _ -> as_number (Sym.not_ (truth a))
  | TBinOp (operator, a, b), _, _ -> (
      match operator with
      | PlusA -> Sym.add (go a) (go b)
      | MinusA -> Sym.sub (go a) (go b)
      | Mult -> Sym.mul (go a) (go b)
      | PlusPI -> Sym.address (Sym.shift (Sym.deref (go a)) (go b))
      | MinusPI -> Sym.address (Sym.shift (Sym.deref (go a)) (Sym.neg (go b)))
      | MinusPP -> Sym.distance (go a) (go b)
      | LAnd -> as_number (Sym.conj [ truth a; truth b ])
      | LOr -> as_number (Sym.disj [ truth a; truth b ])
      | Lt | Gt | Le | Ge | Eq | Ne ->
        as_number (relation ~pointers:(is_pointer a) (List.assoc operator comparisons) (go a) (go b))
      | _ -> Sym.op (List.assoc operator operators) (go a) (go b))
  | Tat (inner, label), _, _ -> term { scene with moment = moment_of scene label } inner
  | Trange (Some low, Some high), _, _ -> Range (go low, go high)
  | Tnull, _, _ -> Null
  | Tlet ({ l_body = LBterm value; l_profile = []; l_var_info; _ }, body), _, _ ->
    term (bind scene [ l_var_info ] [ go value ]) body
  | Tapp (info, labels, args), _, _ -> apply scene info labels (List.map go args)
  | _ -> ( match Logic_utils.constFoldTermToInt t with Some n -> Num n | None -> unreadable ())

and location scene (host, offset) : Sym.loc =
  let rec steps loc typ = function
    | TNoOffset -> loc
    | TField (f, rest) -> steps (Sym.extend loc [ C_types.field f ]) f.ftype rest
    | TIndex (i, rest) -> (
        match Compat.shape typ with
        | Array (cell, _) -> steps (Sym.extend loc [ C_types.index typ (term scene i) ]) cell rest
        | _ -> unreadable ())
    | TModel _ -> unreadable ()
  in
  match host with
  | TVar { lv_origin = Some v; _ } -> steps (C_types.variable v) v.vtype offset
  | TVar _ -> unreadable ()
  | TResult typ -> steps { root = Returned; path = [] } typ offset
  | TMem pointer -> (
      match Compat.shape (c_type pointer.term_type) with
      | Ptr typ -> steps (Sym.deref (term scene pointer)) typ offset
      | _ -> unreadable ())

and apply scene info labels args =
  let name = info.l_var_info.lv_name in
  let body scene args =
    let scene = bind { scene with unfolding = info :: scene.unfolding } info.l_profile args in
    match info.l_body with LBterm t -> term scene t | LBpred p -> predicate scene p | _ -> unreadable ()
  in
  match (name, args) with
  | "\\abs", [ a ] -> Sym.ite (Sym.le (Sym.int 0) a) a (Sym.neg a)
  | "\\min", [ a; b ] -> Sym.ite (Sym.le a b) a b
  | "\\max", [ a; b ] -> Sym.ite (Sym.le a b) b a
  | "strlen", [ _ ] ->
    Oracle.define name string_length;
    App (name, args)
  | _ when is_recursive info || List.memq info scene.unfolding ->
    let make args : Sym.t = if info.l_type = None then Holds (name, args) else App (name, args) in
    let equate a b = if info.l_type = None then Sym.conj [ Sym.implies a b; Sym.implies b a ] else Sym.eq a b in
    Oracle.define name (fun args -> equate (make args) (body (at Sym.pre) args));
    make args
  | _ ->
    let named formal actual = match formal with FormalLabel name -> [ (name, moment_of scene actual) ] | _ -> [] in
    let labels =
      if List.compare_lengths labels info.l_labels = 0 then List.concat (List.map2 named info.l_labels labels) else []
    in
    body { scene with labels; moment = (match labels with [ (_, only) ] -> only | _ -> scene.moment) } args

and targets scene t =
  match (Formula.bare t).term_node with
  | Tunion all -> List.concat_map (targets scene) all
  | _ -> [ Sym.deref (term scene t) ]

and predicate scene p : Sym.t =
  let go = predicate scene in
  let quantify make variables body =
    let numbers = List.map (fun _ -> Sym.fresh ()) variables in
    List.fold_right make numbers (predicate (bind scene variables (List.map (fun k -> Sym.Bound k) numbers)) body)
  in
  match (p.pred_content, Compat.predicate_conditional p) with
  | _, Some (c, a, b) -> Sym.conj [ Sym.implies (go c) (go a); Sym.implies (Sym.not_ (go c)) (go b) ]
  | Ptrue, _ -> Bool true
  | Pfalse, _ -> Bool false
  | Prel (r, a, b), _ -> relation ~pointers:(is_pointer a) r (term scene a) (term scene b)
  | Pand (a, b), _ -> Sym.conj [ go a; go b ]
  | Por (a, b), _ -> Sym.disj [ go a; go b ]
  | Pimplies (a, b), _ -> Sym.implies (go a) (go b)
  | Piff (a, b), _ -> Sym.conj [ Sym.implies (go a) (go b); Sym.implies (go b) (go a) ]
  | Pnot a, _ -> Sym.not_ (go a)
  | Pforall (variables, body), _ -> quantify Sym.forall variables body
  | Pexists (variables, body), _ -> quantify Sym.exists variables body
  | Pat (inner, label), _ -> predicate { scene with moment = moment_of scene label } inner
  | Plet ({ l_body = LBterm value; l_profile = []; l_var_info; _ }, body), _ ->
    predicate (bind scene [ l_var_info ] [ term scene value ]) body
  | Papp (info, labels, args), _ -> apply scene info labels (List.map (term scene) args)
  | Pvalid (_, t), _ -> Sym.conj (List.map (Sym.valid ~write:true) (targets scene t))
  | Pvalid_read (_, t), _ -> Sym.conj (List.map (Sym.valid ~write:false) (targets scene t))
  | Pseparated all, _ ->
    let rec pairs = function
      | [] -> []
      | first :: rest -> List.concat_map (fun a -> List.map (Sym.apart a) (List.concat rest)) first @ pairs rest
    in
    Sym.conj (pairs (List.map (targets scene) all))
  | Pinitialized (_, t), _ ->
    let set loc =
      let variables, inside, cell = Route.any_cell { loc; sort = Flag } in
      List.fold_right Sym.forall variables (Sym.implies inside (Read (scene.moment, cell, Flag)))
    in
    Sym.conj (List.map set (targets scene t))
  | _ -> unreadable ()

let readable moment p =
  let read part = try Sym.conjuncts (predicate (at moment) part) with Sym.Unsupported _ -> [] in
  List.concat_map read (Formula.conjuncts p)

let statement p = p.ip_content.tp_statement

let has_contract kf =
  let spec = Compat.written_spec kf in
  List.exists (fun b -> b.b_requires <> [] || b.b_post_cond <> [] || b.b_assigns <> WritesAny) spec.spec_behavior

let rec assigned t =
  match (Formula.bare t).term_node with
  | Tunion all -> List.concat_map assigned all
  | TLval (TResult _, _) | Tempty_set -> []
  | TLval lval -> C_types.leaves (location (at Sym.pre) lval) (c_type t.term_type)
  | _ -> unreadable ()

let contract kf =
  let behaviors = (Compat.written_spec kf).spec_behavior in
  let under select moment b =
    match Sym.conj (List.map (fun p -> predicate (at Sym.pre) (statement p)) b.b_assumes) with
    | assumed -> List.map (Sym.implies assumed) (List.concat_map (fun p -> readable moment (statement p)) (select b))
    | exception Sym.Unsupported _ -> []
  in
  let postconditions b = List.filter_map (fun (kind, p) -> if kind = Normal then Some p else None) b.b_post_cond in
  let frame b =
    match b.b_assigns with
    | WritesAny -> []
    | Writes froms -> List.concat_map (fun (t, _) -> assigned t.it_content) froms
  in
  {
    requires = List.concat_map (under (fun b -> b.b_requires) Sym.pre) behaviors;
    assigns =
      (try if Funcs.has_assigns kf then Some (Sym.distinct (List.concat_map frame behaviors)) else None
       with Sym.Unsupported _ -> None);
    ensures = List.concat_map (under postconditions Sym.now) behaviors;
    reads = [];
  }

let annotations stmt = List.map (fun a -> a.annot_content) (Annotations.code_annot stmt)

let assertions stmt =
  List.concat_map (function AAssert (_, p) -> readable Sym.now p.tp_statement | _ -> []) (annotations stmt)

let invariants stmt =
  List.concat_map (function AInvariant (_, _, p) -> readable Sym.now p.tp_statement | _ -> []) (annotations stmt)

let loop_clauses stmt =
  let some test = List.exists test (annotations stmt) in
  {
    has_invariant = some (function AInvariant _ -> true | _ -> false);
    has_assigns = some (function AAssigns _ -> true | _ -> false);
    has_variant = some (function AVariant _ -> true | _ -> false);
  }

let most_initial_values = 64

let initial_values v =
  let zero (region : Route.region) =
    let variables, inside, cell = Route.any_cell region in
    let value : Sym.t = if region.sort = Pointer then Null else Sym.int 0 in
    List.fold_right Sym.forall variables
      (Sym.implies inside (Sym.has_value region.sort (Read (Sym.pre, cell, region.sort)) value))
  in
  let rec values loc typ = function
    | SingleInit e -> (
        match (C_types.sort typ, Cil.constFoldToInt e) with
        | Some (Integer _ as sort), Some n -> [ Sym.eq (Read (Sym.pre, loc, sort)) (Num n) ]
        | _ -> [])
    | CompoundInit (_, parts) ->
      let part (offset, init) =
        match (offset, Compat.shape typ) with
        | Field (f, NoOffset), _ -> values (Sym.extend loc [ C_types.field f ]) f.ftype init
        | Index (i, NoOffset), Array (cell, _) ->
          Option.fold (Cil.constFoldToInt i) ~none:[] ~some:(fun n ->
              values (Sym.extend loc [ C_types.index typ (Num n) ]) cell init)
        | _ -> []
      in
      List.concat_map part parts
  in
  try
    let info = Uses.initializer_of v in
    match info.init with
    | Some _ ->
      Basics.take most_initial_values
        (Option.fold (Compat.c_initializer info) ~none:[] ~some:(values (C_types.variable v) v.vtype))
    | None -> if v.vdefined then List.map zero (C_types.leaves (C_types.variable v) v.vtype) else []
  with Sym.Unsupported _ -> []
