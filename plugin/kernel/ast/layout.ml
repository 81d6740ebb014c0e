open Cil_types

let rec have_one_length a b =
  match (Compat.shape a, Compat.shape b) with
  | Array (a, Some m), Array (b, Some n) -> Cil.(constFoldToInt m = constFoldToInt n) && have_one_length a b
  | _ -> true

let rec same a b =
  match (Compat.shape a, Compat.shape b) with
  | Int a, Int b -> a = b
  | Enum { ekind; _ }, Int kind | Int kind, Enum { ekind; _ } -> ekind = kind
  | Enum a, Enum b -> a.ename = b.ename
  | Float a, Float b -> a = b
  | Ptr a, Ptr b -> same a b && have_one_length a b
  | Array (a, _), Array (b, _) -> same a b
  | Comp a, Comp b -> a.ckey = b.ckey
  | Fun (a, these), Fun (b, those) ->
    List.length these = List.length those && List.for_all2 same (a :: these) (b :: those)
  | Void, Void | Opaque, Opaque -> true
  | _ -> false

let rec starts_with whole part =
  same whole part
  ||
  match Compat.shape whole with
  | Array (cell, _) -> starts_with cell part
  | Comp { cstruct = true; cfields = Some (first :: _); _ } -> starts_with first.ftype part
  | _ -> false

let rec holds whole part =
  match (Compat.shape whole, Compat.shape part) with
  | _, Comp _ -> starts_with whole part
  | Array (cell, _), _ -> same whole part || holds cell part
  | _ -> same whole part

let is_void typ = match Compat.shape typ with Void -> true | _ -> false
let is_array typ = match Compat.shape typ with Array _ -> true | _ -> false
let integer kind = Cil.typeOf (Cil.kinteger ~loc:Compat.unknown_loc kind 0)
let target typ = match Compat.shape typ with Ptr target -> Some target | _ -> None
let is_pointer typ = Option.is_some (target typ)
let is_void_pointer typ = Option.fold ~none:false ~some:is_void (target typ)
let is_volatile typ = Compat.has_attribute "volatile" (Compat.type_attributes typ)
let is_restrict typ = Compat.has_attribute "restrict" (Compat.type_attributes typ)
let is_restricted v = is_restrict v.vtype || Compat.has_attribute "restrict" v.vattr

let rec reaches_void typ =
  match Compat.shape typ with Ptr inner | Array (inner, _) -> is_void inner || reaches_void inner | _ -> false

let rec element typ = match Compat.shape typ with Array (cell, _) -> element cell | _ -> typ
let members comp = Option.value comp.cfields ~default:[]
let is_aggregate typ = match Compat.shape typ with Comp _ | Array _ -> true | _ -> false
let is_register v = not (v.vglob || v.vaddrof || is_array v.vtype)
let is_constant typ = Compat.is_const typ || Compat.is_const (element typ)

let size typ =
  match Compat.shape typ with
  | Void | Fun _ | Opaque -> None
  | _ -> ( match Cil.bytesSizeOf typ with 0 -> None | size -> Some size | exception Cil.SizeOfError _ -> None)

let rec lengths typ = match Compat.shape typ with Array (cell, _) -> size cell :: lengths cell | _ -> []
let identical a b = same a b && size a = size b && lengths a = lengths b

let rec kind typ =
  match Compat.shape typ with
  | Int kind | Enum { ekind = kind; _ } -> "int" ^ string_of_int (Cil.bitsSizeOfInt kind)
  | Float _ -> "float"
  | Ptr _ -> "pointer"
  | Array (cell, _) -> kind cell
  | Comp comp -> "comp" ^ string_of_int comp.ckey
  | Void | Fun _ | Opaque -> "none"

let rec kinds_in typ =
  match Compat.shape (element typ) with
  | Comp comp -> kind typ :: List.concat_map (fun f -> kinds_in f.ftype) (members comp)
  | _ -> [ kind typ ]

let rec name typ = match Compat.shape typ with Ptr target -> name target ^ "*" | _ -> kind typ

let rec is_null e = Cil.isZero e || match e.enode with CastE (_, inner) -> is_null inner | _ -> false

let rec origin e =
  match e.enode with
  | (CastE (_, inner) | BinOp ((PlusPI | MinusPI), inner, _, _)) when is_pointer (Cil.typeOf inner) -> origin inner
  | _ -> e

let rec attributes typ =
  Compat.type_attributes typ
  @ match Compat.shape typ with Ptr inner | Array (inner, _) | Fun (inner, _) -> attributes inner | _ -> []

let is_file typ = match Compat.shape typ with Comp comp -> comp.cname = "__fc_FILE" | _ -> false
