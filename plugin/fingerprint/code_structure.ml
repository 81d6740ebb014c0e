open Cil_types
open Part

let exps = list (fun e -> Exp e)
let lval (host, offset) = Node ("", [ Host host; Offset offset ])

let parameter p =
  let node tag all = Node (tag, List.map (fun p -> Parameter p) all) in
  match p with
  | AInt n -> Node ("integer", [ Word (Z.to_string n) ])
  | AStr text -> Node ("string", [ Word text ])
  | ACons (name, all) -> Node ("apply", [ node name all ])
  | ASizeOf t -> Node ("sizeof type", [ Typ t ])
  | ASizeOfE p -> node "sizeof" [ p ]
  | AUnOp (operator, p) -> Node ("unary", [ constant operator; Parameter p ])
  | ABinOp (operator, a, b) -> Node ("binary", [ constant operator; Parameter a; Parameter b ])
  | ADot (p, name) -> Node (".", [ Parameter p; Word name ])
  | AStar p -> node "*" [ p ]
  | AAddrOf p -> node "&" [ p ]
  | AIndex (a, b) -> node "[]" [ a; b ]
  | AQuestion (test, yes, no) -> node "if" [ test; yes; no ]
  | other -> Structure_compat.parameter other

let item item = Node ("enumerator", [ Enum item.eihost; Word item.einame ])
let field field = Node ("field", [ Comp field.fcomp; int field.forder ])

let exp e =
  match e.enode with
  | Const (CInt64 (n, kind, _)) -> Node ("integer", [ Word (Z.to_string n); constant kind ])
  | Const (CChr c) -> Node ("character", [ int (Char.code c) ])
  | Const (CReal (value, _, text)) ->
    Node ("real", [ Word (Printf.sprintf "%h" value); Typ (Cil.typeOf e); words (Option.to_list text) ])
  | Const (CEnum found) -> item found
  | Lval place -> lval place
  | SizeOf t -> Node ("sizeof type", [ Typ t ])
  | SizeOfE e -> Node ("sizeof", [ Exp e ])
  | UnOp (operator, e, t) -> Node ("unary", [ constant operator; Exp e; Typ t ])
  | BinOp (operator, a, b, t) -> Node ("binary", [ constant operator; Exp a; Exp b; Typ t ])
  | CastE (t, e) -> Node ("cast", [ Typ t; Exp e ])
  | AddrOf place -> Node ("&", [ lval place ])
  | StartOf place -> Node ("start", [ lval place ])
  | other -> Structure_compat.exp other

let host = function Var v -> Variable v | Mem e -> Node ("*", [ Exp e ])

let offset = function
  | NoOffset -> Word ""
  | Field (found, rest) -> Node (".", [ field found; Offset rest ])
  | Index (index, rest) -> Node ("[]", [ Exp index; Offset rest ])

let init = function
  | SingleInit e -> Exp e
  | CompoundInit (t, members) ->
    Node ("{}", [ Typ t; list (fun (offset, value) -> Node ("", [ Offset offset; Init value ])) members ])

let declaration v =
  let alignment = option (fun e -> Exp e) (Structure_compat.variable_alignment v) in
  Node ("declaration", [ Typ v.vtype; Attributes v.vattr; alignment; constant v.vstorage; bool v.vghost ])

let comp comp =
  let member f =
    let alignment = option (fun e -> Exp e) (Structure_compat.field_alignment f) in
    Node (f.fname, [ Typ f.ftype; option int f.fbitfield; Attributes f.fattr; alignment ])
  in
  Node ((if comp.cstruct then "struct" else "union"), [ option (list member) comp.cfields; Attributes comp.cattr ])

let enum enum =
  let member item = Node (item.einame, [ Exp item.eival ]) in
  Node ("enum", [ list member enum.eitems; constant enum.ekind; Attributes enum.eattr ])

let label = function
  | Label (name, _, _) -> Word name
  | Case (value, _) -> Node ("case", [ Exp value ])
  | Default _ -> Node ("default", [])

let target stmt = match stmt.labels with [] -> Word (Stmts.key stmt) | labels -> list label labels

let assembly { asm_outputs; asm_inputs; asm_clobbers; asm_gotos } =
  let operand part (name, rule, value) = Node (rule, [ words (Option.to_list name); part value ]) in
  let inputs = list (operand (fun e -> Exp e)) asm_inputs and gotos = list (fun stmt -> target !stmt) asm_gotos in
  Node ("", [ list (operand lval) asm_outputs; inputs; words asm_clobbers; gotos ])

let instr = function
  | Cil_types.Set (place, value, _) -> [ Node ("=", [ lval place; Exp value ]) ]
  | Call (result, _, args, _) as call ->
    [ Node ("call", [ option lval result; Structure_compat.callee call; exps args ]) ]
  | Local_init (v, AssignInit value, _) -> [ Node ("initialise", [ Variable v; Init value ]) ]
  | Local_init (v, ConsInit (callee, args, kind), _) ->
    [ Node ("construct", [ Variable v; Variable callee; exps args; constant kind ]) ]
  | Asm (attributes, lines, operands, _) ->
    [ Node ("asm", [ Attributes attributes; words lines; option assembly operands ]) ]
  | Skip _ | Code_annot _ -> []

let body ~annotations definition =
  let declared v = Node (v.vname, [ (if v.vglob then Variable v else declaration v) ]) in
  let by_name = List.sort (fun a b -> compare a.vname b.vname) in
  let rec statements block = List.concat_map stmt block.bstmts
  and scope block = Node ("block", list declared (by_name (block.blocals @ block.bstatics)) :: statements block)
  and unsequenced (part, modified, writes, reads, calls) =
    let calls = list (fun call -> Word (Stmts.key !call)) calls in
    Node ("", [ Node ("", stmt part); list lval modified; list lval writes; list lval reads; calls ])
  and stmt s =
    let test e = Exp (if s.ghost then Cil.visitCilExpr Stmt_heads.plain_constants e else e) in
    let code =
      match s.skind with
      | Instr i -> List.concat_map instr (if s.ghost then Cil.visitCilInstr Stmt_heads.plain_constants i else [ i ])
      | Return (value, _) -> [ Node ("return", [ option test value ]) ]
      | Goto (destination, _) -> [ Node ("goto", [ target !destination ]) ]
      | Break _ -> [ Node ("break", []) ]
      | Continue _ -> [ Node ("continue", []) ]
      | If (condition, yes, no, _) -> [ Node ("if", [ test condition; scope yes; scope no ]) ]
      | Switch (value, cases, _, _) -> [ Node ("switch", [ test value; scope cases ]) ]
      | Loop (_, inside, _, _, _) -> [ Node ("loop", [ scope inside ]) ]
      | Block block -> if block.blocals = [] && block.bstatics = [] then statements block else [ scope block ]
      | UnspecifiedSequence parts -> [ Node ("unsequenced", List.map unsequenced parts) ]
      | Throw _ | TryCatch _ | TryFinally _ | TryExcept _ -> unknown "statement"
    in
    let is_ghost = s.ghost && match (s.skind, code) with Block _, _ | _, [] -> false | _ -> true in
    List.map label s.labels @ annotations s @ if is_ghost then [ Node ("ghost", code) ] else code
  in
  scope definition.sbody
