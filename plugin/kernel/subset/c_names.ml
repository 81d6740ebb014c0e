open Cabs

type meaning = Enumerator of Z.t option | Void_type | Other

let fits_int n = Cil.fitsInInt IInt n
let has_suffix text = String.exists (fun c -> String.contains "uUlL" c) text

let literal text =
  let digits = String.of_seq (Seq.filter (fun c -> not (String.contains "uUlL" c)) (String.to_seq text)) in
  let is_octal = String.length digits > 1 && digits.[0] = '0' && not (String.contains "xXbB" digits.[1]) in
  try Some (if is_octal then Z.of_string_base 8 digits else Z.of_string digits) with Invalid_argument _ -> None

let mentions_suffix =
  C_syntax.exists (fun e -> match e.expr_node with CONSTANT (CONST_INT text) -> has_suffix text | _ -> false)

(* Between 0 and INT_MAX, no type changes a result. *)
let rec value meaning e =
  let natural n = if Z.sign n >= 0 then Some n else None in
  let operand e = Option.bind (value meaning e) natural in
  match e.expr_node with
  | PAREN inner -> value meaning inner
  | CONSTANT (CONST_INT text) -> literal text
  | CONSTANT (CONST_CHAR [ c ]) when c >= 0L && c < 128L -> Some (Z.of_int64 c)
  | VARIABLE name -> ( match meaning name with Enumerator known -> known | Void_type | Other -> None)
  | UNARY (MINUS, a) when not (mentions_suffix a) ->
    Option.bind (operand a) (fun n -> if fits_int n then Some (Z.neg n) else None)
  | BINARY (op, a, b) -> (
      match (op, operand a, operand b) with
      | BOR, Some x, Some y -> Some (Z.logor x y)
      | _, Some x, Some y when not (fits_int x && fits_int y) -> None
      | ADD, Some x, Some y -> Some (Z.add x y)
      | SUB, Some x, Some y -> natural (Z.sub x y)
      | MUL, Some x, Some y -> Some (Z.mul x y)
      | BAND, Some x, Some y -> Some (Z.logand x y)
      | SHL, Some x, Some y when Z.lt y (Z.of_int 64) ->
        let shifted = Z.shift_left x (Z.to_int y) in
        if fits_int shifted || mentions_suffix a then Some shifted else None
      | _ -> None)
  | _ -> None

let rec varies meaning e =
  match e.expr_node with
  | VARIABLE name -> meaning name = Other
  | CALL _ -> C_syntax.is_call e
  | _ -> List.exists (varies meaning) (C_syntax.operands e)

let rec is_variable_length meaning = function
  | ARRAY (inner, _, length) -> (C_syntax.is_name inner && varies meaning length) || is_variable_length meaning inner
  | PARENTYPE (_, inner, _) | PTR (_, inner) -> is_variable_length meaning inner
  | JUSTBASE | PROTO _ -> false

let is_void meaning (specifier, declarator) =
  let says_void = function
    | SpecType Tvoid -> true
    | SpecType (Tnamed name) -> meaning name = Void_type
    | _ -> false
  in
  match declarator with JUSTBASE -> List.exists says_void specifier | _ -> false

(* Tags have a name space of their own (C17 6.2.3). *)
let tag = function
  | (Tstruct (tag, _, _) | Tunion (tag, _, _) | Tenum (tag, _, _)) when tag <> "" -> Some ("tag " ^ tag)
  | _ -> None

class scoped =
  object (self)
    inherit Cabsvisit.nopCabsVisitor
    val meanings : (string, meaning) Hashtbl.t = Hashtbl.create 256
    val mutable scopes : string list list = []
    method meaning name = Option.value (Hashtbl.find_opt meanings name) ~default:Other
    method value e = value self#meaning e
    method is_file_scope = scopes = []

    method hides name =
      Hashtbl.mem meanings name && match scopes with inner :: _ -> not (List.mem name inner) | [] -> false

    method hides_local name = match scopes with _ :: outer -> List.exists (List.mem name) outer | [] -> false

    method private declare name meaning =
      Hashtbl.add meanings name meaning;
      match scopes with inner :: outer -> scopes <- (name :: inner) :: outer | [] -> ()

    method! vEnterScope () = scopes <- [] :: scopes

    method! vExitScope () =
      match scopes with
      | inner :: outer ->
        List.iter (Hashtbl.remove meanings) inner;
        scopes <- outer
      | [] -> ()

    method! vname kind specifier (name, declarator, _, _) =
      (match kind with
       | NField -> ()
       | NType when is_void self#meaning (specifier, declarator) -> self#declare name Void_type
       | NType | NVar | NFun -> self#declare name Other);
      Cil.DoChildren

    method! vtypespec specifier =
      let enumerator next (name, e, _) =
        let known = match e.expr_node with NOTHING -> next | _ -> self#value e in
        self#declare name (Enumerator known);
        Option.map Z.succ known
      in
      (match specifier with
       | Tenum (_, Some items, _) -> ignore (List.fold_left enumerator (Some Z.zero) items)
       | _ -> ());
      Option.iter (fun name -> if not (Hashtbl.mem meanings name) then self#declare name Other) (tag specifier);
      Cil.DoChildren
  end
