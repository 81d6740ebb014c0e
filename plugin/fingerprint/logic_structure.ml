open Cil_types
open Part

let terms = list (fun t -> Term t)
let types = list (fun t -> Logic_type t)
let variables = list (fun v -> Logic_variable v)
let locations all = terms (List.map (fun t -> t.it_content) all)

let logic_type = function
  | Ctype t -> Typ t
  | Ltype (info, arguments) -> Node ("logic type", [ Logic_name info; types arguments ])
  | Lvar name -> Node ("type variable", [ Word name ])
  | Linteger -> Word "integer"
  | Lreal -> Word "real"
  | Larrow (arguments, result) -> Node ("->", [ types arguments; Logic_type result ])
  | other -> Structure_compat.logic_type other
[@@warning "-11"]

let label = function
  | StmtLabel stmt -> Node ("statement", [ Code_structure.target !stmt ])
  | FormalLabel name -> Node ("formal", [ Word name ])
  | BuiltinLabel builtin -> constant builtin

let literal = function
  | Integer (n, _) -> Node ("integer", [ Word (Z.to_string n) ])
  | LStr text -> Node ("string", [ Word text ])
  | LWStr units -> Node ("wide string", [ wide units ])
  | LChr c -> Node ("character", [ int (Char.code c) ])
  | LReal { r_literal; r_nearest; r_upper; r_lower } ->
    Node ("real", [ words (r_literal :: List.map (Printf.sprintf "%h") [ r_nearest; r_upper; r_lower ]) ])
  | LEnum item -> Code_structure.item item
  | other -> Structure_compat.logic_constant other
[@@warning "-11"]

let model info = Node (info.mi_name, [ Typ info.mi_base_type; Logic_type info.mi_field_type ])

let rec offset = function
  | TNoOffset -> Word ""
  | TField (field, rest) -> Node (".", [ Code_structure.field field; offset rest ])
  | TModel (info, rest) -> Node ("model", [ model info; offset rest ])
  | TIndex (index, rest) -> Node ("[]", [ Term index; offset rest ])

let lval (host, rest) =
  let host =
    match host with
    | TVar v -> Logic_variable v
    | TResult t -> Node ("result", [ Typ t ])
    | TMem t -> Node ("*", [ Term t ])
  in
  Node ("", [ host; offset rest ])

let definition info =
  let case (name, labels, parameters, p) = Node (name, [ list label labels; words parameters; Predicate p ]) in
  let body =
    match info.l_body with
    | LBnone -> Word ""
    | LBreads read -> Node ("reads", [ locations read ])
    | LBterm t -> Node ("term", [ Term t ])
    | LBpred p -> Node ("predicate", [ Predicate p ])
    | LBinductive cases -> Node ("inductive", List.map case cases)
  in
  let result = types (Option.to_list info.l_type) in
  Node ("logic", [ list label info.l_labels; words info.l_tparams; variables info.l_profile; result; body ])

let type_definition info =
  let meaning = function
    | LTsum constructors -> list (fun c -> Node (c.ctor_name, [ types c.ctor_params ])) constructors
    | LTsyn t -> Node ("synonym", [ Logic_type t ])
  in
  Node ("type", [ words info.lt_params; option meaning info.lt_def ])

let binding info body = Node ("let", [ Logic_variable info.l_var_info; definition info; body ])
let application info labels arguments = Node ("apply", [ Logic info; list label labels; terms arguments ])
let at tag where t = Node (tag, [ label where; Term t ])

let term t =
  let node =
    match t.term_node with
    | TConst value -> literal value
    | TLval place -> lval place
    | TSizeOf typ -> Node ("sizeof type", [ Typ typ ])
    | TSizeOfE t -> Node ("sizeof", [ Term t ])
    | TAlignOf typ -> Node ("alignof type", [ Typ typ ])
    | TAlignOfE t -> Node ("alignof", [ Term t ])
    | TUnOp (operator, t) -> Node ("unary", [ constant operator; Term t ])
    | TBinOp (operator, a, b) -> Node ("binary", [ constant operator; Term a; Term b ])
    | TAddrOf place -> Node ("&", [ lval place ])
    | TStartOf place -> Node ("start", [ lval place ])
    | Tapp (info, labels, arguments) -> application info labels arguments
    | Tlambda (bound, body) -> Node ("lambda", [ variables bound; Term body ])
    | TDataCons (c, arguments) -> Node ("construct", [ Logic_name c.ctor_type; Word c.ctor_name; terms arguments ])
    | Tat (t, where) -> at "at" where t
    | Tbase_addr (where, t) -> at "base_addr" where t
    | Toffset (where, t) -> at "offset" where t
    | Tblock_length (where, t) -> at "block_length" where t
    | Tnull -> Node ("null", [])
    | TUpdate (whole, member, value) -> Node ("with", [ Term whole; offset member; Term value ])
    | Ttypeof t -> Node ("typeof", [ Term t ])
    | Ttype typ -> Node ("type", [ Typ typ ])
    | Tempty_set -> Node ("empty", [])
    | Tunion sets -> Node ("union", [ terms sets ])
    | Tinter sets -> Node ("inter", [ terms sets ])
    | Tcomprehension (t, bound, guard) ->
      Node ("set", [ variables bound; Term t; option (fun p -> Predicate p) guard ])
    | Trange (low, high) -> Node ("..", [ terms (Option.to_list low); terms (Option.to_list high) ])
    | Tlet (info, body) -> binding info (Term body)
    | other -> Structure_compat.term other
  in
  Node (":", [ node; Logic_type t.term_type ])

let predicate p =
  let connective tag all = Node (tag, List.map (fun p -> Predicate p) all) in
  match p.pred_content with
  | Pfalse -> connective "false" []
  | Ptrue -> connective "true" []
  | Papp (info, labels, arguments) -> application info labels arguments
  | Pseparated sets -> Node ("separated", [ terms sets ])
  | Prel (relation, a, b) -> Node ("relation", [ constant relation; Term a; Term b ])
  | Pand (a, b) -> connective "&&" [ a; b ]
  | Por (a, b) -> connective "||" [ a; b ]
  | Pxor (a, b) -> connective "^^" [ a; b ]
  | Pimplies (a, b) -> connective "==>" [ a; b ]
  | Piff (a, b) -> connective "<==>" [ a; b ]
  | Pnot a -> connective "!" [ a ]
  | Plet (info, body) -> binding info (Predicate body)
  | Pforall (bound, body) -> Node ("forall", [ variables bound; Predicate body ])
  | Pexists (bound, body) -> Node ("exists", [ variables bound; Predicate body ])
  | Pat (p, where) -> Node ("at", [ label where; Predicate p ])
  | Pobject_pointer (where, t) -> at "object_pointer" where t
  | Pvalid_read (where, t) -> at "valid_read" where t
  | Pvalid (where, t) -> at "valid" where t
  | Pvalid_function t -> Node ("valid_function", [ Term t ])
  | Pinitialized (where, t) -> at "initialized" where t
  | Pdangling (where, t) -> at "dangling" where t
  | Pallocable (where, t) -> at "allocable" where t
  | Pfreeable (where, t) -> at "freeable" where t
  | Pfresh (before, after, t, size) -> Node ("fresh", [ label before; label after; Term t; Term size ])
  | other -> Structure_compat.predicate other

let statement tag { tp_kind; tp_statement } = Node (tag, [ constant tp_kind; Predicate tp_statement ])
let measure (t, relation) = Node ("measure", [ Term t; option (fun info -> Logic info) relation ])

let rec extension ext =
  let content =
    match ext.ext_kind with
    | Ext_terms all -> Node ("terms", [ terms all ])
    | Ext_preds all -> Node ("predicates", List.map (fun p -> Predicate p) all)
    | Ext_annot (name, inner) -> Node ("block", Word name :: List.map extension inner)
    (* Only its plug-in knows what the number stands for. *)
    | Ext_id _ -> Word (Show.block Printer.pp_extended ext)
  in
  Node ("extension", [ Word ext.ext_name; content ])

let frame = function
  | WritesAny -> []
  | Writes froms ->
    let sources = function FromAny -> None | From all -> Some all in
    let one (target, from) = Node ("assigns", [ Term target.it_content; option locations (sources from) ]) in
    Node ("has a frame", []) :: List.map one froms

let allocation = function
  | FreeAllocAny -> []
  | FreeAlloc (freed, allocated) -> [ Node ("allocation", [ locations freed; locations allocated ]) ]

let within behaviors = List.map (fun clause -> Node ("for", [ words behaviors; clause ]))

let contract spec =
  let clause tag p = statement tag p.ip_content in
  let behavior b =
    within [ b.b_name ]
      (List.map (clause "assumes") b.b_assumes
       @ List.map (clause "requires") b.b_requires
       @ List.map (fun (way, p) -> Node ("on", [ constant way; clause "ensures" p ])) b.b_post_cond
       @ frame b.b_assigns @ allocation b.b_allocation @ List.map extension b.b_extended)
  in
  let coverage tag = List.map (fun names -> Node (tag, [ words (List.sort compare names) ])) in
  List.concat_map behavior spec.spec_behavior
  @ List.map measure (Option.to_list spec.spec_variant)
  @ List.map (clause "terminates") (Option.to_list spec.spec_terminates)
  @ coverage "complete" spec.spec_complete_behaviors
  @ coverage "disjoint" spec.spec_disjoint_behaviors

let code_annotation annotation =
  match annotation.annot_content with
  | AAssert (behaviors, p) -> within behaviors [ statement "assert" p ]
  | AStmtSpec (behaviors, spec) -> within behaviors [ Node ("contract", contract spec) ]
  | AInvariant (behaviors, of_loop, p) ->
    within behaviors [ statement (if of_loop then "loop invariant" else "invariant") p ]
  | AVariant variant -> [ measure variant ]
  | AAssigns (behaviors, assigns) -> within behaviors (frame assigns)
  | AAllocation (behaviors, changed) -> within behaviors (allocation changed)
  | AExtended (behaviors, of_loop, ext) -> within behaviors [ Node ("extended", [ bool of_loop; extension ext ]) ]
  | _ -> [ Structure_compat.code_annotation annotation ]
[@@warning "-11"]

let annotation = function
  | Dfun_or_pred (info, _) -> Logic info
  | Dvolatile (places, reader, writer, _, _) ->
    let accessor = option (fun v -> Variable v) in
    Node ("volatile", [ locations places; accessor reader; accessor writer ])
  | Dtype (info, _) -> Logic_name info
  | Dlemma (name, labels, parameters, p, _, _) ->
    Node ("lemma", [ Word name; list label labels; words parameters; statement "" p ])
  | Dinvariant (info, _) -> Node ("invariant", [ Logic info ])
  | Dtype_annot (info, _) -> Node ("type invariant", [ Logic info ])
  | Dmodel_annot (info, _) -> Node ("model", [ model info ])
  | Dextended (ext, _, _) -> extension ext
  | other -> Structure_compat.annotation other
