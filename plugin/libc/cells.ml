open Cil_types

let sprintf = Printf.sprintf

type size = Known of Z.t | Term of string
type t = { pointer : string; cell : typ; size : size }
type scalar = { typ : typ; at : string -> string; offset : string; is_bit_field : bool; in_union : bool }

let width typ = Option.value (Layout.size typ) ~default:0

let holds_bool = Scalars.has_part Scalars.is_bool

let rec is_dense typ =
  (not (Layout.is_volatile typ))
  &&
  match Compat.shape typ with
  | Array (cell, _) -> width typ > 0 && is_dense cell
  | Comp comp ->
    comp.cstruct
    && List.for_all (fun f -> f.fbitfield = None && is_dense f.ftype) (Layout.members comp)
    && List.fold_left (fun sum f -> sum + width f.ftype) 0 (Layout.members comp) = width typ
  | _ -> Option.is_some (Scalars.integer_kind typ)

let count ~rounding cells =
  match (cells.size, width cells.cell) with
  | Known n, each -> Known (Z.div (Z.add n (Z.of_int (rounding each))) (Z.of_int each))
  | Term n, 1 -> Term n
  | Term n, each -> Term (sprintf "(%s + %d) / %d" n (rounding each) each)

let touching = count ~rounding:pred
let covering = count ~rounding:(fun _ -> 0)
let range = function Known n -> "0 .. " ^ Z.to_string (Z.pred n) | Term n -> sprintf "0 .. %s - 1" n
let is_one = function Known n -> Z.equal n Z.one | Term _ -> false
let addresses count cells = if is_one count then cells.pointer else sprintf "%s + (%s)" cells.pointer (range count)
let touched cells = addresses (touching cells) cells
let covered cells = addresses (covering cells) cells

let locations cells =
  (* An array is no location: its cells are. *)
  let rec inside typ =
    match Compat.shape typ with
    | Array (cell, _) -> sprintf "[0 .. %d]%s" ((width typ / width cell) - 1) (inside cell)
    | _ -> ""
  in
  let first = if is_one (touching cells) then "0" else range (touching cells) in
  sprintf "%s[%s]%s" cells.pointer first (inside cells.cell)

let is_whole cells =
  sprintf "%s %% %d == 0"
    (match cells.size with Known n -> Z.to_string n | Term n -> "(" ^ n ^ ")")
    (width cells.cell)

(* Provers do better with a few instances than with a quantifier. *)
let few = 8

let for_each cells claim =
  let over count ~depth body =
    match count with
    | Known n when depth = 0 && Z.leq n (Z.of_int few) -> List.concat_map body (List.init (Z.to_int n) string_of_int)
    | _ ->
      let k = sprintf "k%d" depth and bound = match count with Known n -> Z.to_string n | Term n -> n in
      List.map (sprintf {|(\forall integer %s; 0 <= %s < %s ==> %s)|} k k bound) (body k)
  in
  let index part cell k =
    let offset = sprintf "%s + %d * %s" part.offset (width cell) k in
    { part with typ = cell; at = (fun p -> sprintf "%s[%s]" (part.at p) k); offset }
  in
  let member part f =
    {
      typ = f.ftype;
      at = (fun p -> part.at p ^ "." ^ f.fname);
      offset = sprintf "%s + %d" part.offset (fst (Cil.fieldBitsOffset f) / 8);
      is_bit_field = f.fbitfield <> None;
      in_union = part.in_union || not f.fcomp.cstruct;
    }
  in
  let rec inside ~depth part =
    match Compat.shape part.typ with
    | _ when Layout.is_volatile part.typ || width part.typ = 0 -> []
    | Array (cell, _) ->
      let length = Known (Z.of_int (width part.typ / width cell)) in
      over length ~depth (fun k -> inside ~depth:(depth + 1) (index part cell k))
    | Comp comp -> List.concat_map (fun f -> inside ~depth (member part f)) (Parts.members comp)
    | Int _ | Enum _ | Float _ | Ptr _ -> Option.to_list (claim part)
    | Void | Fun _ | Opaque -> []
  in
  let whole = { typ = cells.cell; at = Fun.id; offset = "0"; is_bit_field = false; in_union = false } in
  over (covering cells) ~depth:0 (fun k -> inside ~depth:1 (index whole cells.cell k))

let is_zero part pointer =
  let cell = part.at pointer in
  match Compat.shape part.typ with
  | Ptr _ -> cell ^ {| == \null|}
  | Float _ -> sprintf {|\is_finite(%s) && %s == 0|} cell cell
  | _ -> cell ^ " == 0"
