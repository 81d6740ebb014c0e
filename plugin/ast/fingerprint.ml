open Cil_types

let digest parts = Sha256.hex (String.concat "\000" parts)
let global g = Show.block Printer.pp_global g
let nowhere = Compat.unknown_loc

let definitions (uses : Uses.t) =
  let variable v = Printf.sprintf "%s %b %b" (global (GVar (v, Uses.initializer_of v, nowhere))) v.vaddrof v.vdefined in
  let logic info = Show.block Printer.pp_global_annotation (Dfun_or_pred (info, nowhere)) in
  let enum e = global (GEnumTag (e, nowhere)) ^ Show.with_printer Printer.pp_ikind e.ekind in
  List.sort compare
    (List.map variable uses.variables
    @ List.map (fun comp -> global (GCompTag (comp, nowhere))) uses.comps
    @ List.map enum uses.enums
    @ List.map (fun info -> global (GType (info, nowhere))) uses.typedefs
    @ List.map logic uses.logic)

let interface kf =
  Printf.sprintf "%s %s %b %b" (Show.block Printer.pp_funspec (Compat.written_spec kf))
    (Show.prototype (Kernel_function.get_vi kf)) (Funcs.is_user_code kf) (Funcs.is_libc kf)

let theory () =
  let is_fact = function Dfun_or_pred _ -> false | other -> Compat.nested_annotations other = [] in
  let facts = List.filter is_fact (Funcs.user_annotations ()) in
  digest (List.map (Show.block Printer.pp_global_annotation) facts @ definitions (Uses.of_annotations facts))

let body kf = if Kernel_function.is_definition kf then Show.code (GFun (Kernel_function.get_definition kf, nowhere)) else ""

let clause_text property =
  let clause = Clause.describe property in
  let optional = Option.value ~default:"" in
  String.concat "|" [ clause.text; optional clause.behavior; optional (Option.map Stmts.key clause.stmt) ]

let exact kf =
  let uses = Uses.of_functions [ kf ] in
  let annotation (stmt, a) = Stmts.key stmt ^ Show.block Printer.pp_code_annotation a in
  let description property =
    let clause = Clause.describe property in
    String.concat "|" [ clause.kind; clause.text; Option.value clause.label ~default:"" ]
  in
  let numbering stmt = Printf.sprintf "%s %b" (Option.fold ~none:"" ~some:string_of_int (Stmts.id stmt)) stmt.ghost in
  digest
    ((interface kf :: body kf :: List.map annotation (Funcs.code_annotations kf))
    @ List.map description (Clause.of_function kf)
    @ List.map numbering (Funcs.statements kf)
    @ List.sort compare (List.map interface uses.functions)
    @ definitions uses)

let contract_clauses kf =
  List.sort compare (List.map clause_text (Property.ip_of_spec kf Kglobal ~active:[] (Compat.written_spec kf)))

let contract kf = digest (Show.prototype (Kernel_function.get_vi kf) :: contract_clauses kf)

let own kf =
  let clauses = List.sort compare (List.map clause_text (Clause.of_function kf)) in
  digest ((body kf :: clauses) @ definitions (Uses.of_functions [ kf ]))

let normal ~theory kf = digest (theory :: own kf :: List.sort compare (List.map contract (Calls.callees kf)))

let places kf =
  (Funcs.loc kf :: List.map Stmts.loc (Funcs.statements kf))
  @ List.map (fun property -> (Clause.describe property).loc) (Clause.of_function kf)
