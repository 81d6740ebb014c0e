open Cil_types

let rec typ t =
  match Compat.shape t with
  | Void -> "void"
  | Int kind | Enum { ekind = kind; _ } ->
    Printf.sprintf "%s%d" (if Cil.isSigned kind then "int" else "uint") (Cil.bitsSizeOfInt kind)
  | Float _ -> "float" ^ string_of_int (Cil.bitsSizeOf t)
  | Ptr target -> typ target ^ "*"
  | Array (element, length) ->
    let length = Option.fold ~none:"" ~some:Z.to_string (Option.bind length Cil.constFoldToInt) in
    Printf.sprintf "%s[%s]" (typ element) length
  | Comp comp -> "struct " ^ comp.corig_name
  | Fun _ -> "function"
  | Opaque -> "opaque"

let rec tree (part : Part.t) : Tree.t =
  match part with
  | Word word -> Word word
  | Node (tag, parts) -> Node (tag, List.rev (List.rev_map tree parts))
  | Typ t -> Word (typ t)
  | Exp e -> (
      match Cil.constFoldToInt e with
      | Some n -> Node (Z.to_string n, [ Word (typ (Cil.typeOf e)) ])
      | None -> tree (Code_structure.exp e))
  | Host host -> tree (Code_structure.host host)
  | Offset (Field (f, rest)) ->
    tree (Node ("." ^ f.forig_name, [ Typ f.ftype; Part.(option int) f.fbitfield; Offset rest ]))
  | Offset offset -> tree (Code_structure.offset offset)
  | Init init -> tree (Code_structure.init init)
  | Variable v when Structure_compat.is_literal v -> tree (initialiser v)
  | Variable v -> Node ((if v.vglob then v.vorig_name else ""), [ Word (typ v.vtype) ])
  | other -> Word (Structure.digest ~of_function:(fun _ -> []) [ other ])

and initialiser v = Part.option Fun.id (Structure_compat.initial_value (Uses.initializer_of v))

let text parts = Tree.digest (tree (Node ("", parts)))
let of_lval (host, offset) = text [ Host host; Offset offset ]
let initial_value v = text [ initialiser v ]

(* A block of [sizeof (struct s)] holds that structure, however many members it has. *)
let rec block_size e : Part.t =
  match e.enode with
  | SizeOf t -> Typ t
  | SizeOfE object_ -> Typ (Cil.typeOf object_)
  | BinOp (Mult, a, b, _) -> Node ("*", [ block_size a; block_size b ])
  | _ -> Exp e

let of_stmt stmt =
  text
    (match (stmt.skind, Calls.of_stmt stmt) with
     (* The other arguments hold its file and line. *)
     | _, Some { args = test :: _; _ } when Control_dependence.is_assertion stmt -> [ Word "assert"; Exp test ]
     | _, Some { result; callee = Direct f; args } when Allocator.is_one (Globals.Functions.get f) ->
       let result = Part.option (fun (host, offset) -> Node ("", [ Host host; Offset offset ])) result in
       result :: Variable f :: List.map block_size args
     | Instr instr, _ -> Code_structure.instr instr
     | (If (test, _, _, _) | Switch (test, _, _, _)), _ -> [ Word "test"; Exp test ]
     | Return (value, _), _ -> [ Word "return"; Part.option (fun e -> Exp e) value ]
     | _ -> [])

let of_edge branch successor =
  let case : label -> Part.t option = function
    | Case (value, _) -> Some (Exp value)
    | Default _ -> Some (Word "default")
    | Label _ -> None
  in
  match branch.skind with
  | If _ -> string_of_bool (fst (Cil.separate_if_succs branch) == successor)
  | Switch _ -> text (List.filter_map case successor.labels)
  | _ -> ""
