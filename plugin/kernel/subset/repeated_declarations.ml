open Cabs

let labels = C_syntax.in_statements (function LABEL (name, _, _) -> [ name ] | _ -> [])
let targets = C_syntax.in_statements (function GOTO (name, _) -> [ name ] | _ -> [])

let rec leaves_unwritten s =
  match s.stmt_node with
  | DEFINITION (DECDEF (_, (_, declared), _)) -> List.exists (function _, NO_INIT -> true | _ -> false) declared
  | LABEL (_, inner, _) | CASE (_, inner, _) | CASERANGE (_, _, inner, _) | DEFAULT (inner, _) ->
    leaves_unwritten inner
  | _ -> false

(* A label on the declaration itself stays outside the new block. *)
let rec opened s rest =
  match s.stmt_node with
  | LABEL (name, inner, loc) -> { s with stmt_node = LABEL (name, opened inner rest, loc) }
  | _ -> C_syntax.nested (C_syntax.block (s :: rest))

let rec split earlier = function
  | [] -> []
  | s :: rest ->
    let earlier = labels [ s ] @ earlier in
    let is_repeated () = List.exists (fun target -> List.mem target earlier) (targets (s :: rest)) in
    if earlier <> [] && leaves_unwritten s && is_repeated () then [ opened s (split [] rest) ]
    else s :: split earlier rest

let encloser =
  object
    inherit Cabsvisit.nopCabsVisitor

    method! vblock block =
      if targets block.bstmts = [] then Cil.SkipChildren
      else Cil.DoChildrenPost (fun block -> { block with bstmts = split [] block.bstmts })
  end

let enclose = Cabsvisit.visitCabsFile encloser
