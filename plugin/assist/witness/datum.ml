open Cil_types
module Offsets = Map.Make (Int)

type t =
  | Int of Z.t
  | Float of float
  | Real of Q.t
  | Pointer of pointer
  | Function of varinfo
  | Aggregate of (int * cell) list
  | Unread of pointer

and pointer = { block : block; offset : Z.t }
and cell = { width : int; value : t option }

and block = {
  id : int;
  name : string;
  element : typ;
  origin : origin;
  background : background;
  mutable bits : int;
  mutable writable : bool;
}

and origin = Static | Automatic | Allocated | Given
and background = Indeterminate | Fixed of cell Offsets.t Lazy.t | Drawn of (int -> int * cell)

exception Unsupported
exception Undefined of string

let blocks = ref 0

let block ~name ~element origin background ~bits =
  incr blocks;
  { id = !blocks; name; element; origin; background; bits; writable = origin <> Given }

let start block = { block; offset = Z.zero }
let null = start (block ~name:"NULL" ~element:Compat.void_type Static Indeterminate ~bits:0)
let shift p bits = { p with offset = Z.add p.offset bits }
let is_null p = p.block == null.block && Z.sign p.offset = 0
let to_int = function Int n -> n | _ -> raise Unsupported
let to_pointer = function Pointer p -> p | _ -> raise Unsupported
let of_bool truth = Int (if truth then Z.one else Z.zero)

let is_true = function
  | Int n -> Z.sign n <> 0
  | Float x -> x <> 0.
  | Real x -> Q.sign x <> 0
  | Pointer p -> not (is_null p)
  | Function _ -> true
  | Aggregate _ | Unread _ -> raise Unsupported

let integer_kind typ = match Compat.shape typ with Int kind -> Some kind | Enum info -> Some info.ekind | _ -> None

let limits kind = Scalars.limits kind ~width:(Cil.bitsSizeOfInt kind)
let wrap kind ~width n = if Cil.isSigned kind then Z.signed_extract n 0 width else Z.extract n 0 width

let round kind x =
  match kind with FFloat -> Int32.float_of_bits (Int32.bits_of_float x) | FDouble -> x | _ -> raise Unsupported

let to_integer kind = function
  | value when kind = IBool -> of_bool (is_true value)
  | Int n -> Int (wrap kind ~width:(Cil.bitsSizeOfInt kind) n)
  | Float x ->
    let least, most = limits kind in
    if Float.is_finite x && Z.leq least (Z.of_float x) && Z.leq (Z.of_float x) most then Int (Z.of_float x)
    else raise (Undefined "float_to_int")
  | Pointer p when is_null p -> Int Z.zero
  | _ -> raise Unsupported

let convert typ value =
  match (Compat.shape typ, value) with
  | Int kind, _ | Enum { ekind = kind; _ }, _ -> to_integer kind value
  (* A wider integer would be rounded twice on its way to a float. *)
  | Float kind, Int n when kind = FDouble || Z.numbits n <= 53 -> Float (round kind (Z.to_float n))
  | Float kind, Float x -> Float (round kind x)
  | Ptr _, Int n when Z.sign n = 0 -> Pointer null
  | Ptr _, (Pointer _ | Function _) | (Comp _ | Array _), Aggregate _ | Void, _ -> value
  | _ -> raise Unsupported

let stride typ =
  match Compat.shape typ with
  | Ptr target | Array (target, _) -> ( match Compat.shape target with Void -> 8 | _ -> Cil.bitsSizeOf target)
  | _ -> raise Unsupported

let holds (comparison : binop) order =
  match comparison with
  | Lt -> order < 0
  | Le -> order <= 0
  | Gt -> order > 0
  | Ge -> order >= 0
  | Eq -> order = 0
  | Ne -> order <> 0
  | _ -> raise Unsupported
