open Cil_types

type kind = Functions | Variables | Declarations

let symbol kind name loc more =
  ( (name, kind),
    Flat_places.apply
      (Wire.obj (("name", Wire.string name) :: ("kind", Wire.string kind) :: ("place", Wire.loc loc) :: more)) )

let function_symbol kf =
  symbol "function" (Funcs.name kf) (Funcs.loc kf)
    [
      ("signature", Wire.string (Show.prototype (Kernel_function.get_vi kf)));
      ("has_contract", Wire.bool (not (Cil.is_empty_funspec (Compat.written_spec kf))));
      ("loops", if Kernel_function.is_definition kf then Wire.int (List.length (Stmts.loops kf)) else `Null);
    ]

let variable_symbol v =
  symbol
    (if v.vghost then "ghost_variable" else "variable")
    v.vname v.vdecl
    [ ("type", Wire.string (Show.typ v.vtype)) ]

let rec of_annotation annotation =
  let loc = Funcs.annotation_loc annotation in
  let one kind name = [ symbol kind name loc [] ] in
  match annotation with
  | Dfun_or_pred (info, _) ->
    one (if info.l_type = None then "predicate" else "logic_function") info.l_var_info.lv_name
  | Dlemma (name, _, _, p, _, _) -> one (if p.tp_kind = Admit then "axiom" else "lemma") name
  | Dtype (info, _) -> one "logic_type" info.lt_name
  | Daxiomatic (name, inner, _, _) -> one "axiomatic" name @ List.concat_map of_annotation inner
  | _ -> []

let declarations = function
  | GFunDecl (_, v, _) when not v.vdefined -> [ function_symbol (Globals.Functions.get v) ]
  | GType (info, loc) -> [ symbol "typedef" info.tname loc [ ("type", Wire.string (Show.typ info.ttype)) ] ]
  | GCompTag (comp, loc) when comp.corig_name <> "" ->
    [ symbol (if comp.cstruct then "struct" else "union") comp.cname loc [] ]
  | GEnumTag (enum, loc) when enum.eorig_name <> "" -> [ symbol "enum" enum.ename loc [] ]
  | GAnnot (annotation, _) -> of_annotation annotation
  | _ -> []

let functions = function
  | GFun (definition, _) -> [ function_symbol (Globals.Functions.get definition.svar) ]
  | GFunDecl (_, v, loc) when Place.in_libc loc && not v.vdefined -> [ function_symbol (Globals.Functions.get v) ]
  | _ -> []

let variables = function
  | GVarDecl (v, _) when v.vdefined -> []
  | (GVar (v, _, _) | GVarDecl (v, _)) when not (Compat.has_attribute "fc_literal" v.vattr) -> [ variable_symbol v ]
  | _ -> []

let list kind ~include_libc =
  let of_global = match kind with Functions -> functions | Variables -> variables | Declarations -> declarations in
  let shown loc = Place.is_known loc && (include_libc || not (Place.in_libc loc)) in
  let globals = List.filter (fun g -> shown (Cil_datatype.Global.loc g)) (Ast.get ()).globals in
  Wire.list snd (Basics.unique_by fst (List.concat_map of_global globals))

let of_function kf = snd (function_symbol kf)
let of_variable v = snd (variable_symbol v)
