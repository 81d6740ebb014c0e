let name (part : Parts.t) =
  match part.root with
  | Variable v ->
    let lval = Init_claim.part_of (Init_claim.variable v) part.path in
    Show.term (Logic_const.term (TLval lval) (Cil.typeOfTermLval lval))
  | Heap -> "a newly allocated block"
  | Pointee _ | Loaded | Static -> "its caller's memory"

let memory parts = String.concat ", " (Basics.take 6 (Basics.unique_by Fun.id (List.map name parts)))
let called f = Funcs.name f ^ "()"

let what_is_read (cause : Init_flow.cause) ~memory =
  match cause with
  | Read lval -> Show.lval lval
  | Passed { callee; argument; _ } | Bytes { callee; argument; _ } ->
    Printf.sprintf "what %s reads of %s, given %s" (called callee) memory (Show.exp (Init_flow.uncast argument))
  | Reached callee ->
    Printf.sprintf "what %s may read of %s, through a stored pointer"
      (Option.fold ~none:"this statement" ~some:called callee)
      memory
  | Stored callee -> Printf.sprintf "every member of the result of %s, which leaves the locals here" (called callee)
