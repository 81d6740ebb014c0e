open Why3.Term

type advice = { wanted : term -> bool; cuts : int list; bounds : term -> Z.t list; width : int option }

let conversions =
  let of_width bits =
    [ (Printf.sprintf "to_uint%d" bits, (false, bits)); (Printf.sprintf "to_sint%d" bits, (true, bits)) ]
  in
  List.concat_map of_width [ 8; 16; 32; 64 ]

let is_integer term = Option.equal Why3.Ty.ty_equal term.t_ty (Some Why3.Ty.ty_int)

let operation term : term Integer_facts.operation option =
  match if is_integer term then Integers.application term else None with
  | Some ("land", [ x; y ]) -> Some (And (x, y))
  | Some ("lor", [ x; y ]) -> Some (Or (x, y))
  | Some ("lxor", [ x; y ]) -> Some (Xor (x, y))
  | Some ("lnot", [ x ]) -> Some (Not x)
  | Some ("lsl", [ x; n ]) -> Some (Shift_left (x, n))
  | Some ("lsr", [ x; n ]) -> Some (Shift_right (x, n))
  | Some ("infix *", [ x; y ]) when Integers.literal x = None && Integers.literal y = None -> Some (Product (x, y))
  | Some ("div", [ x; y ]) when Integers.truncates term -> Some (Quotient (x, y))
  | Some ("mod", [ x; y ]) when Integers.truncates term -> Some (Remainder (x, y))
  | Some (name, [ operand ]) ->
    Option.map (fun (signed, bits) : _ Integer_facts.operation -> Wrap { signed; bits; operand })
      (List.assoc_opt name conversions)
  | _ -> None

let bit_test term =
  match Integers.application term with
  | Some ("bit_test", [ x; n ]) -> Some (x, n, term)
  | Some ("bit_testb", [ x; n ]) -> Some (x, n, t_equ term t_bool_true)
  | _ -> None

let ground_terms formulas =
  let rec visit found term =
    match term.t_node with
    | Tquant _ | Tlet _ | Tcase _ | Teps _ -> found
    | Tapp _ -> term :: t_fold visit found term
    | Tconst _ -> term :: found
    | _ -> t_fold visit found term
  in
  List.rev (List.fold_left visit [] formulas)

(* To compare or hash a term walks all of it, so only those that matter are. *)
let distinct terms =
  let seen = Hterm.create 64 in
  List.filter (fun term -> (not (Hterm.mem seen term)) && (Hterm.add seen term (); true)) terms

let facts integers { wanted; cuts; bounds; width } formulas =
  let definitions = ref [] and named = Hterm.create 64 in
  (* One variable for each role of each term. *)
  let variable term role ty ~define =
    let is_it (other, _) =
      match (role, other) with `And a, `And b -> t_equal a b | `And _, _ | _, `And _ -> false | _ -> role = other
    in
    let known = try Hterm.find named term with Not_found -> [] in
    match List.find_opt is_it known with
    | Some (_, v) -> v
    | None ->
      let v = t_var (create_vsymbol (Why3.Ident.id_fresh "part") ty) in
      Hterm.replace named term ((role, v) :: known);
      definitions := define v @ !definitions;
      v
  in
  let module Facts = Integer_facts.Make (struct
      type nonrec term = term
      type prop = term

      let constant = Integers.constant
      let literal = Integers.literal
      let add = Integers.add integers
      let multiply = Integers.multiply integers
      let le = Integers.le integers
      let equal = t_equ
      let all = t_and_simp_l
      let implies = t_implies_simp
      let negate = t_not_simp

      let quotient x divisor =
        let define q =
          let floor = multiply (constant divisor) q in
          [ le floor x; le x (add floor (constant (Z.pred divisor))) ]
        in
        match literal x with
        | Some n -> constant (Z.fdiv n divisor)
        | None -> variable x (`Quotient divisor) Why3.Ty.ty_int ~define

      let bitwise_and x y =
        let x, y = if t_compare x y <= 0 then (x, y) else (y, x) in
        variable x (`And y) Why3.Ty.ty_int ~define:(fun _ -> [])

      let bit x rank =
        match literal x with
        | Some n -> if Z.testbit n rank then t_true else t_false
        | None -> t_equ (variable x (`Bit rank) Why3.Ty.ty_bool ~define:(fun _ -> [])) t_bool_true
    end) in
  let is_equation term = width <> None && Option.map fst (Integers.application term) = Some "infix =" in
  let matters term = Option.is_some (operation term) || Option.is_some (bit_test term) || is_equation term in
  let terms = distinct (List.filter matters (ground_terms formulas)) in
  let operations = List.filter_map (fun t -> Option.map (fun op -> (op, t)) (operation t)) (List.filter wanted terms) in
  let factors = List.concat_map (function Integer_facts.Product (x, y), _ -> [ (x, y); (y, x) ] | _ -> []) operations in
  let ordered (factor, a) (other, b) =
    if t_equal factor other && t_compare a b < 0 then Facts.ordered ~factor a b else []
  in
  let tests = List.filter_map bit_test terms in
  let of_bits width =
    let has_bits x = Hterm.mem named x || Integers.literal x <> None in
    let is_set = function `Bit _, _ -> true | _ -> false in
    let of_operations = List.concat_map (fun (op, t) -> Facts.bitwise ~width op t) operations in
    let of_atom atom =
      match Integers.application atom with
      | Some ("infix =", [ x; y ]) when is_integer x && (has_bits x || has_bits y) -> [ Facts.equality ~width x y ]
      | _ -> []
    in
    let of_tests = List.concat_map (fun (x, n, holds) -> Facts.bit_test ~width x n ~holds) tests in
    let of_atoms = of_tests @ List.concat_map of_atom terms in
    let variables = List.map t_var (Mvs.keys (List.fold_left t_freevars Mvs.empty terms)) in
    let is_split x = List.exists is_set (try Hterm.find named x with Not_found -> []) in
    let numbers = List.filter is_split (distinct (ground_terms terms @ variables)) in
    of_operations @ of_atoms @ List.concat_map (Facts.ranges ~width) numbers
  in
  let bitwise = Option.fold ~none:[] ~some:of_bits width in
  let linear = List.concat_map (fun (op, t) -> Facts.linear ~cuts ~bounds op t) operations in
  let of_tests = List.concat_map (fun (x, n, holds) -> Facts.bit_value x n ~holds) tests in
  let of_pairs = List.concat_map (fun a -> List.concat_map (ordered a) factors) factors in
  List.filter (fun fact -> not (t_equal fact t_true)) (!definitions @ bitwise @ linear @ of_tests @ of_pairs)
