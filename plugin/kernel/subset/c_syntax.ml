open Cabs

let rec bare e = match e.expr_node with PAREN inner -> bare inner | _ -> e

let rec initial_values = function
  | NO_INIT -> []
  | SINGLE_INIT e -> [ e ]
  | COMPOUND_INIT parts -> List.concat_map (fun (_, part) -> initial_values part) parts

let operands e =
  match e.expr_node with
  | UNARY (_, a) | PAREN a | MEMBEROF (a, _) | MEMBEROFPTR (a, _) -> [ a ]
  | BINARY (_, a, b) | INDEX (a, b) -> [ a; b ]
  | QUESTION (a, b, c) -> [ a; b; c ]
  | CAST (_, init) -> initial_values init
  | CALL (callee, args, _) -> callee :: args
  | COMMA all -> all
  | _ -> Syntax_compat.operands e

let rec address_operands e =
  match e.expr_node with PAREN inner | MEMBEROF (inner, _) -> address_operands inner | _ -> operands e

let rec exists test e = test e || List.exists (exists test) (operands e)

let assigned_operator = function
  | ADD_ASSIGN -> Some ADD
  | SUB_ASSIGN -> Some SUB
  | MUL_ASSIGN -> Some MUL
  | DIV_ASSIGN -> Some DIV
  | MOD_ASSIGN -> Some MOD
  | BAND_ASSIGN -> Some BAND
  | BOR_ASSIGN -> Some BOR
  | XOR_ASSIGN -> Some XOR
  | SHL_ASSIGN -> Some SHL
  | SHR_ASSIGN -> Some SHR
  | _ -> None

let is_write e =
  match e.expr_node with
  | UNARY ((PREINCR | PREDECR | POSINCR | POSDECR), _) | BINARY (ASSIGN, _, _) | GNU_BODY _ -> true
  | BINARY (op, _, _) -> Option.is_some (assigned_operator op)
  | _ -> false

let is_call e =
  match e.expr_node with
  | CALL ({ expr_node = VARIABLE ("__builtin_offsetof" | "__builtin_expect"); _ }, _, _) -> false
  | CALL _ -> true
  | _ -> false

let has_effect = exists (fun e -> is_write e || is_call e)

let needs_statement e =
  match e.expr_node with
  | QUESTION _ | BINARY ((AND | OR), _, _) | CAST (_, COMPOUND_INIT _) -> true
  | _ -> is_write e || is_call e

let is_access e = match e.expr_node with UNARY (MEMOF, _) | INDEX _ | MEMBEROFPTR _ -> true | _ -> false
let show e = Basics.one_line (Format.asprintf "%a" Cprint.print_expression e)
let make ~like expr_node = { like with expr_node }
let number ~like text = make ~like (CONSTANT (CONST_INT text))
let cast words e = make ~like:e (CAST ((List.map (fun word -> SpecType word) words, JUSTBASE), SINGLE_INIT e))
let block bstmts = { blabels = []; battrs = []; bstmts }
let identifiers = Str.split (Str.regexp "[^A-Za-z0-9_]+")

let nested block =
  let loc = Cabshelper.get_statementloc (List.hd block.bstmts) in
  { stmt_ghost = List.for_all (fun s -> s.stmt_ghost) block.bstmts; stmt_node = BLOCK (block, loc, loc) }

let rec is_name = function JUSTBASE -> true | PARENTYPE (_, inner, _) -> is_name inner | _ -> false

let rec declares_function = function
  | PROTO (inner, _, _, _) when is_name inner -> true
  | PARENTYPE (_, inner, _) | PTR (_, inner) | ARRAY (inner, _, _) | PROTO (inner, _, _, _) -> declares_function inner
  | JUSTBASE -> false

let rec spine = function
  | JUSTBASE -> ([], [])
  | PARENTYPE (before, inner, after) -> (fun (own, lists) -> (before @ after @ own, lists)) (spine inner)
  | PTR (attributes, inner) | ARRAY (inner, attributes, _) ->
    (fun (own, lists) -> (attributes @ own, lists)) (spine inner)
  | PROTO (inner, parameters, _, _) -> (fun (own, lists) -> (own, parameters :: lists)) (spine inner)

let reader
    ?(statement = ignore) ?(expression = ignore) ?(definition = ignore) ?(specifier = ignore) ?(init = ignore) () =
  object
    inherit Cabsvisit.nopCabsVisitor
    method! vstmt = Walk.noting statement
    method! vexpr = Walk.noting expression
    method! vdef = Walk.noting definition
    method! vspec = Walk.noting specifier
    method! vinitexpr = Walk.noting init
  end

let in_statements select statements =
  let found = ref [] in
  let statement s = found := select s.stmt_node @ !found in
  ignore (Cabsvisit.visitCabsBlock (reader ~statement ()) (block statements));
  !found

let users_definitions (_, all) =
  List.filter (fun it -> not (Place.in_libc (Cabshelper.get_definitionloc it))) (List.map snd all)

let is_literal e = match e.expr_node with CAST (_, COMPOUND_INIT _) -> true | _ -> false
let is_variable name e = match e.expr_node with VARIABLE other -> other = name | _ -> false
