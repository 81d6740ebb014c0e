open Sym

type place = {
  is_contract : bool;
  is_unchanged : loc -> sort -> bool;
  is_array : root -> bool;
  is_taken : string -> bool;
}

type scene = { place : place; moment : version; names : (int * string) list }

exception Unprintable

(* Levels of precedence. *)
let binder, implication, disjunction, conjunction, relation, sum, product, unary, primary = (0, 1, 2, 3, 4, 5, 6, 7, 8)
let at_least wanted (level, text) = if level < wanted then "(" ^ text ^ ")" else text
let is_zero = function Num n -> Z.sign n = 0 | _ -> false

let is_changing = function
  | Read (version, _, _) -> version = now
  | Distance (a, _) -> not (is_initial a)
  | _ -> false

(* The two sides of [e <= 0] or [e = 0], without negative coefficients. *)
let sides e =
  let terms, n = linear e in
  let side sign =
    List.fold_left
      (fun total (atom, c) -> if Z.sign c = sign then add total (scale (Z.abs c) atom) else total)
      (int 0) terms
  in
  (side 1, side (-1), n)

let inequality e =
  match sides e with
  (* Against the limit of a type, the computed value stays on one side. *)
  | left, right, n when Z.numbits n > 30 && not (is_zero left || is_zero right) ->
    let value = sub left right in
    if Z.sign (snd (List.hd (fst (linear value)))) > 0 then (value, "<=", Num (Z.neg n)) else (Num n, "<=", neg value)
  | left, right, n when Z.equal n Z.one -> (left, "<", right)
  | left, right, n when is_zero left -> (Num n, "<=", right)
  | left, right, n when is_zero right || Z.sign n < 0 -> (left, "<=", sub right (Num n))
  | left, right, n -> (add left (Num n), "<=", right)

let equation e =
  let rank (atom, _) =
    match atom with Read (_, { root = Returned; _ }, _) -> 0 | Read (_, { path = _ :: _; _ }, _) -> 1 | _ -> 2
  in
  let inside_others (atom, _) =
    List.exists (fun (other, _) -> other <> atom && mentions atom other) (fst (linear e))
  in
  let key ((_, c) as term) = (inside_others term, rank term, Z.abs c) in
  match
    List.sort (fun a b -> compare (key a) (key b)) (List.filter (fun (atom, _) -> is_changing atom) (fst (linear e)))
  with
  | (atom, c) :: _ ->
    let left = scale (Z.abs c) atom in
    (left, sub left (scale (Z.of_int (Z.sign c)) e))
  | [] ->
    let left, right, n = sides e in
    let is_cell = has (function Read (_, { path = _ :: _; _ }, _) -> true | _ -> false) in
    if is_cell right && not (is_cell left) then (right, add left (Num n)) else (left, sub right (Num n))

(* Pairs a lower bound on a value with an upper bound on it. *)
let rec chain = function
  | [] -> []
  | (Le e as first) :: rest -> (
      let low, _, high = inequality e in
      let is_value = function Num _ -> false | _ -> true in
      let follows = function
        | Le other ->
          is_value high
          &&
          let left, _, _ = inequality other in
          left = high
        | _ -> false
      in
      let precedes = function
        | Le other ->
          is_value low
          &&
          let _, _, right = inequality other in
          right = low
        | _ -> false
      in
      let without other = chain (List.filter (( != ) other) rest) in
      match (List.find_opt follows rest, List.find_opt precedes rest) with
      | Some other, _ -> [ first; other ] :: without other
      | None, Some other -> [ other; first ] :: without other
      | None, None -> [ first ] :: chain rest)
  | first :: rest -> [ first ] :: chain rest

let bind scene k =
  let is_free name = not (scene.place.is_taken name || List.exists (fun (_, used) -> used = name) scene.names) in
  match List.find_opt is_free [ "k"; "j"; "m"; "k1"; "k2"; "k3"; "k4" ] with
  | Some name -> (name, { scene with names = (k, name) :: scene.names })
  | None -> raise Unprintable

let rec show scene e =
  let part level e = at_least level (show scene e) in
  let call name args =
    (primary, if args = [] then name else name ^ "(" ^ String.concat ", " (List.map (part implication) args) ^ ")")
  in
  match e with
  | Num n -> ((if Z.sign n < 0 then unary else primary), Z.to_string n)
  | Sum (terms, n) -> show_sum scene terms n
  | Product all -> (product, String.concat " * " (List.map (part unary) all))
  | Op ((("/" | "%") as name), a, b) -> (product, part product a ^ " " ^ name ^ " " ^ part unary b)
  | Op (name, a, b) -> (binder, part unary a ^ " " ^ name ^ " " ^ part unary b)
  | Wrap (kind, a) -> (unary, "(" ^ Show.with_printer Printer.pp_ikind kind ^ ")" ^ part primary a)
  | Ite (c, a, b) -> (binder, part disjunction c ^ " ? " ^ part sum a ^ " : " ^ part sum b)
  | Read (version, loc, sort) -> show_read scene version loc sort
  | Addr loc -> show_address scene loc
  | Null -> (primary, "\\null")
  | Distance (a, b) -> (binder, part sum a ^ " - " ^ part product b)
  | Bound k -> (primary, try List.assoc k scene.names with Not_found -> raise Unprintable)
  | App (name, args) | Holds (name, args) -> call name args
  | Range (a, b) -> (binder, part sum a ^ " .. " ^ part sum b)
  | Bool b -> (primary, if b then "\\true" else "\\false")
  | Le _ -> show_chain scene [ e ]
  | Eq a -> show_pair scene "==" (equation a)
  | Not (Eq a) -> show_pair scene "!=" (equation a)
  | Same (a, b) -> show_pair scene "==" (if is_changing b then (b, a) else (a, b))
  | Not (Same (a, b)) -> show_pair scene "!=" (a, b)
  | Not p -> (unary, "!" ^ part primary p)
  | And all -> (
      match List.map (show_chain scene) (chain all) with
      | [ one ] -> one
      | several -> (conjunction, String.concat " && " (List.map (at_least relation) several)))
  | Or all -> (disjunction, String.concat " || " (List.map (part relation) all))
  | Implies (a, b) -> (implication, part disjunction a ^ " ==> " ^ part disjunction b)
  | Forall (k, Forall (j, p)) ->
    let first, inner = bind scene k in
    let second, inner = bind inner j in
    (binder, "\\forall integer " ^ first ^ ", " ^ second ^ "; " ^ snd (show inner p))
  | Forall (k, p) | Exists (k, p) ->
    let name, inner = bind scene k and word = match e with Forall _ -> "\\forall" | _ -> "\\exists" in
    (binder, word ^ " integer " ^ name ^ "; " ^ snd (show inner p))
  | Valid (write, loc) ->
    (primary, (if write then "\\valid(" else "\\valid_read(") ^ snd (show_address scene loc) ^ ")")
  | Apart (a, b) -> (primary, "\\separated(" ^ snd (show_address scene a) ^ ", " ^ snd (show_address scene b) ^ ")")

and show_pair scene symbol (a, b) =
  (relation, at_least sum (show scene a) ^ " " ^ symbol ^ " " ^ at_least sum (show scene b))

and show_chain scene = function
  | [ Le e ] -> (
      match inequality e with
      | (Num _ as left), symbol, right -> show_pair scene (if symbol = "<" then ">" else ">=") (right, left)
      | left, symbol, right -> show_pair scene symbol (left, right))
  | [ Le a; Le b ] when a = neg b -> show scene (eq a (int 0))
  | [ Le a; Le b ] ->
    let low, first, value = inequality a and _, second, high = inequality b in
    (relation, snd (show_pair scene first (low, value)) ^ " " ^ second ^ " " ^ at_least sum (show scene high))
  | all -> show scene (conj all)

and show_sum scene terms n =
  let text (atom, c) =
    if Z.equal (Z.abs c) Z.one then at_least product (show scene atom)
    else
      Z.to_string (Z.abs c) ^ " * " ^ at_least (match atom with Product _ -> product | _ -> unary) (show scene atom)
  in
  let rank (atom, _) =
    match atom with
    | Read (version, loc, sort) when version <> now && not (scene.place.is_unchanged loc sort) -> 0
    | Read _ -> 1
    | _ -> 2
  in
  let terms = List.stable_sort (fun a b -> compare (rank a) (rank b)) terms in
  let signed =
    List.map (fun term -> (Z.sign (snd term), text term)) terms
    @ if Z.sign n = 0 then [] else [ (Z.sign n, Z.to_string (Z.abs n)) ]
  in
  let positive, negative = List.partition (fun (sign, _) -> sign > 0) signed in
  let join i (sign, text) =
    (if i = 0 then if sign > 0 then "" else "-" else if sign > 0 then " + " else " - ") ^ text
  in
  (sum, String.concat "" (List.mapi join (positive @ negative)))

and show_read scene version loc sort =
  let plain scene =
    if sort = Flag then (primary, "\\initialized(" ^ snd (show_address scene loc) ^ ")") else show_loc scene loc
  in
  let is_formal = match loc.root with Var { scope = Formal; _ } -> true | _ -> false in
  let is_local = match loc.root with Var { scope = Local; _ } -> true | _ -> false in
  let is_timeless = (scene.place.is_contract && is_formal) || ((not is_local) && scene.place.is_unchanged loc sort) in
  if version > 0 || (is_local && (version = pre || scene.place.is_contract)) then raise Unprintable
  else if version = scene.moment || is_timeless then plain scene
  else if version = now then raise Unprintable
  else
    let inner = snd (plain { scene with moment = version }) in
    if scene.place.is_contract then (primary, "\\old(" ^ inner ^ ")")
    else (primary, "\\at(" ^ inner ^ if version = pre then ", Pre)" else ", LoopEntry)")

and show_loc scene loc =
  let step shown = function
    | Field name -> (primary, at_least primary shown ^ "." ^ name)
    | Index (i, _) -> (primary, at_least primary shown ^ "[" ^ snd (show scene i) ^ "]")
  in
  let start, rest =
    match (loc.root, loc.path) with
    | Var v, path -> ((primary, v.name), path)
    | Returned, path -> ((primary, "\\result"), path)
    | Target p, path when scene.place.is_array loc.root -> (show scene p, path)
    | Target p, Index (i, _) :: Field name :: rest when is_zero i ->
      ((primary, at_least primary (show scene p) ^ "->" ^ name), rest)
    | Target p, Index (i, _) :: rest when is_zero i -> ((unary, "*" ^ at_least unary (show scene p)), rest)
    | Target p, path -> (show scene p, path)
  in
  List.fold_left step start rest

and show_address scene loc =
  let offset base i =
    if is_zero i then base else (sum, at_least sum base ^ " + " ^ at_least product (show scene i))
  in
  match (loc.root, List.rev loc.path) with
  | Target p, [ Index (i, _) ] -> offset (show scene p) i
  | _ -> (unary, "&" ^ at_least unary (show_loc scene loc))

let attempt place printer value =
  try Some (snd (printer { place; moment = now; names = [] } value)) with Unprintable -> None

let term place = attempt place show
let location place = attempt place show_loc

(* Claims under the same condition, or on the same range, make one. *)
let rec joined a b =
  match (a, b) with
  | Implies (c, p), Implies (d, q) when c = d && not (has_quantifier p || has_quantifier q) ->
    Some (Implies (c, conj [ p; q ]))
  | Forall (k, (Implies (_, Le _) as p)), Forall (j, (Implies (_, Le _) as q)) ->
    Option.map (forall k) (joined p (replace (Bound j) ~by:(Bound k) q))
  | _ -> None

let rec add_claim claims claim =
  match claims with
  | [] -> [ claim ]
  | first :: rest -> (
      match joined first claim with Some both -> both :: rest | None -> first :: add_claim rest claim)

let clauses place formulas =
  let printable = List.filter (fun p -> term place p <> None) formulas in
  distinct (List.filter_map (attempt place show_chain) (chain (List.fold_left add_claim [] printable)))
