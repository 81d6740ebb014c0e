open Cil_types
open Part

let heap_effects kf =
  let ({ allocates; frees; owns; is_complete } as effects : Heap_effects.t) = Heap_effects.of_function kf in
  if Heap_effects.changes_heap effects && Funcs.is_user_code kf then
    [ Printf.sprintf "heap %b %b %b %b" allocates frees (Option.is_some owns) is_complete ]
  else []

let formals kf = list (fun v -> Node (v.vname, [ Code_structure.declaration v ])) (Kernel_function.get_formals kf)
let clauses kf = Logic_structure.contract (Compat.written_spec kf)
let promises kf = [ formals kf; Set (clauses kf); words (Init_digests.describe kf @ heap_effects kf) ]
let annotations stmt = List.concat_map Logic_structure.code_annotation (Annotations.code_annot stmt)

let body ~annotations kf =
  let annotations stmt = match annotations stmt with [] -> [] | some -> [ Set some ] in
  match kf.fundec with Definition (definition, _) -> Code_structure.body ~annotations definition | _ -> Word ""

(* The order of clauses decides which of them a goal may assume. *)
let interface kf =
  [ formals kf; Node ("", clauses kf); words (Init_digests.describe kf @ heap_effects kf) ]
  @ [ bool (Funcs.is_user_code kf); bool (Funcs.is_libc kf) ]

let itself kf = Variable (Kernel_function.get_vi kf)
let alone = Structure.digest ~of_function:(fun _ -> [])
let of_annotations all = alone (List.map (fun annotation -> Annotation annotation) all)

let theory () =
  let is_fact = function Dfun_or_pred _ -> false | other -> Compat.nested_annotations other = [] in
  of_annotations (List.filter is_fact (Funcs.user_annotations ()))

(* A cached proof names its goals by their text and their statements, so those count too. *)
let exact kf =
  let annotation (stmt, a) = Node (Stmts.key stmt, Logic_structure.code_annotation a) in
  let description property =
    let clause = Clause.describe property in
    words [ Clause_kind.name clause.kind; clause.text; Option.value clause.label ~default:"" ]
  in
  let numbering stmt =
    Node (Stmts.key stmt, [ option int (Stmts.id stmt); bool stmt.ghost; Attributes stmt.sattr ])
  in
  Structure.digest ~of_function:interface
    ([ itself kf; body ~annotations kf; list numbering (Funcs.statements kf) ]
     @ List.map annotation (Funcs.code_annotations kf)
     @ List.map description (Clause.of_function kf))

let contract kf = alone (itself kf :: promises kf)
let own kf = alone (itself kf :: body ~annotations kf :: promises kf)

let normal ~theory ~helpers =
  let once digest =
    let known = Kernel_function.Hashtbl.create 64 in
    fun kf -> Kernel_function.Hashtbl.memo known kf digest
  in
  let own = once own and contract = once contract in
  (* Where the text does not show every read to be initialised, the proof used what the callees' bodies do. *)
  let initialisation kf = List.sort compare (List.map own (helpers kf)) in
  fun kf ->
    Sha256.of_parts ((theory :: own kf :: List.sort compare (List.map contract (Calls.callees kf))) @ initialisation kf)

let behaviour kf =
  let is_assumed a =
    match a.annot_content with
    | AAssert (_, p) | AInvariant (_, true, p) -> p.tp_kind = Admit
    | AVariant _ | AAssigns _ -> false
    | _ -> true
  in
  let annotations stmt =
    List.concat_map Logic_structure.code_annotation (List.filter is_assumed (Annotations.code_annot stmt))
  in
  alone [ itself kf; body ~annotations kf; formals kf; Set (clauses kf) ]

let of_globals globals =
  let part = function
    | GType (info, _) -> Typedef info
    | GCompTag (comp, _) | GCompTagDecl (comp, _) -> Comp comp
    | GEnumTag (enum, _) | GEnumTagDecl (enum, _) -> Enum enum
    | GVarDecl (v, _) | GVar (v, _, _) | GFunDecl (_, v, _) | GFun ({ svar = v; _ }, _) -> Variable v
    | GAsm (text, _) | GText text -> Word text
    | GPragma (attribute, _) -> Attributes [ attribute ]
    | GAnnot (annotation, _) -> Annotation annotation
  in
  Structure.digest ~of_function:(fun kf -> [ formals kf; Set (clauses kf) ]) [ Set (List.map part globals) ]

let places kf =
  (Funcs.loc kf :: List.map Stmts.loc (Funcs.statements kf))
  @ List.map (fun property -> (Clause.describe property).loc) (Clause.of_function kf)
