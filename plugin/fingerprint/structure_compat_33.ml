open Cil_types
open Part

let typ t =
  let formal (_, t, attributes) = Node ("", [ Typ t; Attributes attributes ]) in
  let tag, parts =
    match t.tnode with
    | TVoid -> ("void", [])
    | TInt kind -> ("int", [ constant kind ])
    | TFloat kind -> ("float", [ Word (Format.asprintf "%a" Printer.pp_fkind kind) ])
    | TPtr t -> ("pointer", [ Typ t ])
    | TArray (t, length) -> ("array", [ Typ t; option (fun e -> Exp e) length ])
    | TFun (t, formals, variadic) -> ("function", [ Typ t; option (list formal) formals; bool variadic ])
    | TNamed info -> ("named", [ Typedef info ])
    | TComp comp -> ("comp", [ Comp comp ])
    | TEnum enum -> ("enum", [ Enum enum ])
    | TBuiltin_va_list -> ("va_list", [])
  in
  Node (tag, Attributes t.tattr :: parts)

let attribute (name, parameters) = Node (name, List.map (fun p -> Parameter p) parameters)
let variable_alignment v = v.valignas
let field_alignment field = field.falignas

let initial_value (info : initinfo) =
  let part = function
    | CInit init -> Init init
    | StrInit (Str text) -> Node ("string", [ Word text ])
    | StrInit (Wstr units) -> Node ("wide string", [ wide units ])
  in
  Option.map part info.init

let is_literal = Ast_info.is_string_literal
let callee = function Call (_, host, _, _) -> Host host | _ -> unknown "call"

let parameter = function
  | AAlignOf (t, dialect) -> Node ("alignof type", [ Typ t; constant dialect ])
  | AAlignOfE (p, dialect) -> Node ("alignof", [ Parameter p; constant dialect ])
  | _ -> unknown "attribute"

let exp = function
  | AlignOf (t, dialect) -> Node ("alignof type", [ Typ t; constant dialect ])
  | AlignOfE (e, dialect) -> Node ("alignof", [ Exp e; constant dialect ])
  | _ -> unknown "expression"

let logic_constant = function Boolean value -> bool value | _ -> unknown "constant"
let logic_type = function Lboolean -> Word "boolean" | _ -> unknown "logic type"

let term = function
  | TCast (is_implicit, typ, t) -> Node ((if is_implicit then "coercion" else "cast"), [ Logic_type typ; Term t ])
  | Tif (test, yes, no) -> Node ("if", [ Predicate test; Term yes; Term no ])
  | _ -> unknown "term"

let predicate = function
  | Pif (test, yes, no) -> Node ("if", [ Predicate test; Predicate yes; Predicate no ])
  | Paligned (pointer, alignment) -> Node ("aligned", [ Term pointer; Term alignment ])
  | _ -> unknown "predicate"

let code_annotation _ = unknown "annotation"

let annotation = function
  | Daxiomatic (name, inner, attributes, _) | Dmodule (name, inner, attributes, _, _) ->
    Node ("axiomatic", [ Word name; list (fun a -> Annotation a) inner; Attributes attributes ])
  | _ -> unknown "annotation"
