open Cil_types

let of_parts parts = Sha256.hex (String.concat "\000" parts)
let lines = List.map Basics.one_line
let global g = Show.block Printer.pp_global g
let nowhere = Compat.unknown_loc

let definitions (uses : Uses.t) =
  let variable v =
    Printf.sprintf "%s %b %b"
      (global (GVar (v, Uses.initializer_of v, nowhere)))
      (Addresses.as_parsed v && v.vstorage = Static)
      v.vdefined
  in
  let logic info = Show.block Printer.pp_global_annotation (Dfun_or_pred (info, nowhere)) in
  let enum e = global (GEnumTag (e, nowhere)) ^ Show.with_printer Printer.pp_ikind e.ekind in
  List.sort compare
    (List.map variable uses.variables
     @ List.map (fun comp -> global (GCompTag (comp, nowhere))) uses.comps
     @ List.map enum uses.enums
     @ List.map (fun info -> global (GType (info, nowhere))) uses.typedefs
     @ List.map logic uses.logic)

(* A frame is a set of locations, whichever clauses list them. *)
let clause_texts property =
  let clause = Clause.describe property in
  let within text =
    String.concat "|" [ Clause_kind.name clause.kind; text; Option.value clause.behavior ~default:"" ]
  in
  match (property : Property.t) with
  | IPAssigns { ias_froms = _ :: _ as froms; _ } -> List.map (fun from -> within (Show.locations [ from ])) froms
  | IPBehavior _ -> []
  | _ -> [ within clause.text ]

let clause_set properties = List.sort_uniq compare (lines (List.concat_map clause_texts properties))

let contract kf =
  let clauses = clause_set (Property.ip_of_spec kf Kglobal ~active:[] (Compat.written_spec kf)) in
  of_parts
    ((Show.prototype (Kernel_function.get_vi kf) :: clauses)
     @ Init_digests.describe kf
     @ definitions (Uses.of_contract kf))

(* The body without what depends on how an annotation came into it: empty
   statements, blocks that declare nothing, and the order of a loop's clauses. *)
let outline kf =
  let declared block = List.sort compare (List.map (fun v -> Show.typ v.vtype ^ " " ^ v.vname) block.blocals) in
  let rec of_block block = List.concat_map of_stmt block.bstmts
  and nested block = ("{" :: declared block) @ of_block block @ [ "}" ]
  and of_stmt stmt =
    let properties = List.concat_map (Property.ip_of_code_annot kf stmt) (Annotations.code_annot stmt) in
    List.map (Show.with_printer Printer.pp_label) stmt.labels
    @ clause_set properties
    @
    match stmt.skind with
    | Instr (Skip _) -> []
    | Block block -> if block.blocals = [] then of_block block else nested block
    | UnspecifiedSequence parts -> ("(" :: of_block (Cil.block_from_unspecified_sequence parts)) @ [ ")" ]
    | If (_, yes, no, _) -> (Stmts.head stmt :: nested yes) @ nested no
    | Switch (_, body, _, _) | Loop (_, body, _, _, _) -> Stmts.head stmt :: nested body
    | Goto (target, _) -> "goto" :: List.map (Show.with_printer Printer.pp_label) !target.labels
    | _ -> [ Stmts.head stmt ]
  in
  if Kernel_function.is_definition kf then nested (Kernel_function.get_definition kf).sbody else []

let digest kf = of_parts ((contract kf :: lines (outline kf)) @ definitions (Uses.of_function_alone kf))
