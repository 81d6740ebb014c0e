open Cil_types

type t = Integer of { bits : int; signed : bool; is_bool : bool } | Floating of int | Pointer | Composite

let size typ =
  try Cil.bitsSizeOf typ / 8 with Cil.SizeOfError _ -> raise (Datum.Unsupported ("the size of " ^ Show.typ typ))

let pointer_size () = size (Compat.pointer_to Compat.void_type)

let of_typ typ =
  match Compat.shape typ with
  | Int kind | Enum { ekind = kind; _ } ->
    Integer { bits = Cil.bitsSizeOfInt kind; signed = Cil.isSigned kind; is_bool = kind = IBool }
  | Float _ when size typ > 8 -> raise (Datum.Unsupported "long double")
  | Float _ -> Floating (size typ)
  | Ptr _ | Opaque -> Pointer
  | Array _ | Comp _ | Void | Fun _ -> Composite

let converted ~from typ =
  match (from, of_typ typ) with
  | Floating _, Integer integer -> Integer { integer with bits = Cil.bitsSizeOfBitfield typ }
  | _, shape -> shape

let is_integer typ = match Compat.shape typ with Int _ | Enum _ -> true | _ -> false
let is_function typ = match Compat.shape typ with Fun _ -> true | _ -> false
let is_volatile = Layout.is_volatile

let limits ~bits ~signed =
  let least = if signed then Z.neg (Z.shift_left Z.one (bits - 1)) else Z.zero in
  (least, Z.add least (Z.pred (Z.shift_left Z.one bits)))

let range ?width typ =
  match of_typ typ with
  | Integer { is_bool = true; _ } -> (Z.zero, Z.one)
  | Integer { bits; signed; _ } -> limits ~bits:(Option.value width ~default:bits) ~signed
  | _ -> (Z.zero, Z.zero)

let target typ = match Compat.shape typ with Ptr target | Array (target, _) -> target | _ -> Compat.void_type
let stride typ = match Compat.shape (target typ) with Void | Fun _ -> 1 | _ -> size (target typ)
let is_little_endian = Libc_compat.is_little_endian

(* In a union, Frama-C gives a bit-field the width of its type. *)
let member field =
  let offset = fst (Cil.fieldBitsOffset field) in
  (offset / 8, Option.map (fun width -> (offset mod 8, width)) field.fbitfield)

let length typ =
  match Compat.shape typ with
  | Array (_, Some length) -> Option.bind (Cil.constFoldToInt length) (fun n -> if Z.sign n > 0 then Some n else None)
  | _ -> None
