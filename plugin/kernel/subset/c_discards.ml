open Cabs

let of_statement s =
  match s.stmt_node with
  | COMPUTATION (e, _) | FOR (_, FC_DECL _, _, e, _, _) -> [ e ]
  | FOR (_, FC_EXP first, _, step, _, _) -> [ first; step ]
  | _ -> []

let passed_on ~is_void e =
  match e.expr_node with
  | PAREN inner -> Some [ inner ]
  | CAST (typ, SINGLE_INIT inner) when is_void typ -> Some [ inner ]
  | COMMA all -> Some all
  | _ -> None

let last_statement block =
  let rec unlabelled s = match s.stmt_node with LABEL (_, inner, _) -> unlabelled inner | _ -> s in
  match List.rev block.bstmts with last :: _ -> Some (unlabelled last) | [] -> None

let rec value e =
  match e.expr_node with
  | PAREN inner -> value inner
  | COMMA all -> value (List.hd (List.rev all))
  | GNU_BODY block -> (
      match last_statement block with Some { stmt_node = COMPUTATION (last, _); _ } -> value last | _ -> e)
  | _ -> e

let is_body e = match (C_syntax.bare e).expr_node with GNU_BODY _ -> true | _ -> false

let rec may_fail ~is_void e =
  match e.expr_node with
  | _ when C_syntax.is_write e || C_syntax.is_call e -> false
  | BINARY ((ADD | SUB | MUL | DIV | MOD | SHL | SHR | LT | GT | LE | GE), _, _) | UNARY (MINUS, _) -> true
  (* The write may conflict with the other operand. *)
  | BINARY ((EQ | NE | BAND | BOR | XOR), _, _) when C_syntax.exists C_syntax.is_write e -> true
  | CAST (typ, SINGLE_INIT _) when not (is_void typ) -> true
  | _ -> C_syntax.is_access e || List.exists (fun it -> is_body it || may_fail ~is_void it) (C_syntax.operands e)

let in_braces ~ghost ~like nodes =
  C_syntax.(make ~like (GNU_BODY (block (List.map (fun stmt_node -> { stmt_ghost = ghost; stmt_node }) nodes))))

let holder = "__value"

let declaration typ e =
  DEFINITION (DECDEF (None, ([ SpecType typ ], [ ((holder, JUSTBASE, [], e.expr_loc), SINGLE_INIT e) ]), e.expr_loc))

(* The comma turns an array into a pointer. *)
let held e = declaration (TtypeofE C_syntax.(make ~like:e (COMMA [ number ~like:e "0"; e ]))) e

let kept ~ghost e =
  let make = C_syntax.make ~like:e in
  let then_zero arm =
    match arm.expr_node with NOTHING -> arm | _ -> make (COMMA [ arm; C_syntax.number ~like:e "0" ])
  in
  match e.expr_node with
  (* The arms may be void. *)
  | QUESTION (test, yes, no) ->
    in_braces ~ghost ~like:e [ declaration Tint (make (QUESTION (test, then_zero yes, then_zero no))) ]
  | _ -> in_braces ~ghost ~like:e [ held e ]

let holding ~ghost e use =
  in_braces ~ghost ~like:e [ held e; COMPUTATION (use (C_syntax.make ~like:e (VARIABLE holder)), e.expr_loc) ]

let unfoldable ~ghost e = holding ~ghost e Fun.id
