open Cil_types
open Part

let typ t =
  let formal (_, t, attributes) = Node ("", [ Typ t; Attributes attributes ]) in
  let tag, parts, attributes =
    match t with
    | TVoid a -> ("void", [], a)
    | TInt (kind, a) -> ("int", [ constant kind ], a)
    | TFloat (kind, a) -> ("float", [ Word (Format.asprintf "%a" Printer.pp_fkind kind) ], a)
    | TPtr (t, a) -> ("pointer", [ Typ t ], a)
    | TArray (t, length, a) -> ("array", [ Typ t; option (fun e -> Exp e) length ], a)
    | TFun (t, formals, variadic, a) -> ("function", [ Typ t; option (list formal) formals; bool variadic ], a)
    | TNamed (info, a) -> ("named", [ Typedef info ], a)
    | TComp (comp, a) -> ("comp", [ Comp comp ], a)
    | TEnum (enum, a) -> ("enum", [ Enum enum ], a)
    | TBuiltin_va_list a -> ("va_list", [], a)
  in
  Node (tag, Attributes attributes :: parts)

let attribute = function
  | Attr (name, parameters) -> Node (name, List.map (fun p -> Parameter p) parameters)
  | AttrAnnot text -> Word text

let variable_alignment _ = None
let field_alignment _ = None
let initial_value (info : initinfo) = Option.map (fun init -> Init init) info.init
let is_literal _ = false

let callee = function
  | Call (_, { enode = Lval (host, NoOffset); _ }, _, _) -> Host host
  | Call (_, callee, _, _) -> Exp callee
  | _ -> unknown "call"

let parameter = function
  | AAlignOf t -> Node ("alignof type", [ Typ t ])
  | AAlignOfE p -> Node ("alignof", [ Parameter p ])
  | _ -> unknown "attribute"

let exp = function
  | Const (CStr text) -> Node ("string", [ Word text ])
  | Const (CWStr units) -> Node ("wide string", [ wide units ])
  | SizeOfStr text -> Node ("sizeof string", [ Word text ])
  | AlignOf t -> Node ("alignof type", [ Typ t ])
  | AlignOfE e -> Node ("alignof", [ Exp e ])
  | _ -> unknown "expression"

let logic_constant _ = unknown "constant"
let logic_type _ = unknown "logic type"

let term = function
  | TSizeOfStr text -> Node ("sizeof string", [ Word text ])
  | TCastE (typ, t) -> Node ("cast", [ Logic_type (Ctype typ); Term t ])
  | TLogic_coerce (typ, t) -> Node ("coercion", [ Logic_type typ; Term t ])
  | Tif (test, yes, no) -> Node ("if", [ Term test; Term yes; Term no ])
  | _ -> unknown "term"

let predicate = function
  | Pif (test, yes, no) -> Node ("if", [ Term test; Predicate yes; Predicate no ])
  | _ -> unknown "predicate"

let code_annotation annotation =
  let terms tag all = Node (tag, List.map (fun t -> Term t) all) in
  match annotation.annot_content with
  | APragma (Loop_pragma (Unroll_specs all)) -> terms "unroll" all
  | APragma (Loop_pragma (Widen_hints all)) -> terms "widen hints" all
  | APragma (Loop_pragma (Widen_variables all)) -> terms "widen variables" all
  | APragma (Slice_pragma _ | Impact_pragma _) -> Word "pragma of a plug-in that never runs"
  | _ -> unknown "annotation"

let annotation = function
  | Daxiomatic (name, inner, attributes, _) ->
    Node ("axiomatic", [ Word name; list (fun a -> Annotation a) inner; Attributes attributes ])
  | _ -> unknown "annotation"
