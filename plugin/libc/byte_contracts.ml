open Cil_types

let sprintf = Printf.sprintf

let factors = function "fread" | "fwrite" -> [ "size"; "count" ] | _ -> [ "n" ]
let is_char typ = Compat.shape typ = Int IChar
let cast kind value = sprintf "(%s)(%s)" (Show.with_printer Printer.pp_ikind kind) value
let unsigned kind value = if Cil.isSigned kind then cast (Cil.unsignedVersionOf kind) value else value
let byte (cells : Cells.t) value = unsigned (Option.get (Scalars.integer_kind cells.cell)) value
let old = sprintf {|\old(%s)|}
let all = function [] -> {|\true|} | claims -> String.concat " && " claims
let ensures = List.map (( ^ ) "ensures ")

(* WP keeps the members of a union apart, so all but one may be stale. *)
let plain_integer (part : Cells.scalar) =
  if part.is_bit_field || part.in_union then None else Scalars.integer_kind part.typ

(* Each integer of [wide] is made of its bytes. [in_wide] and [in_bytes] say in which state each is read. *)
let made_of_bytes (wide : Cells.t) ~in_wide (bytes : Cells.t) ~in_bytes =
  let claim (part : Cells.scalar) kind =
    let count = Cil.bytesSizeOfInt kind in
    let weighted k =
      let rank = if Libc_compat.is_little_endian () then k else count - 1 - k in
      let value = in_bytes (sprintf "%s[%s + %d]" bytes.pointer part.offset k) in
      sprintf "%s * %s" (Z.to_string (Z.shift_left Z.one (8 * rank))) (byte bytes value)
    in
    sprintf "%s == %s"
      (unsigned kind (in_wide (part.at wide.pointer)))
      (String.concat " + " (List.init count weighted))
  in
  Cells.for_each wide (fun part -> Option.map (claim part) (plain_integer part))

(* What follows when [a] has the bytes that [b] has in the state [past]; [None] when nothing is known. *)
let same_bytes (a : Cells.t) (b : Cells.t) ~past =
  let equal (part : Cells.scalar) =
    let mine = part.at a.pointer and theirs = past (part.at b.pointer) in
    match Compat.shape part.typ with
    | Float _ -> Some (sprintf {|(\is_finite(%s) ==> \is_finite(%s) && %s == %s)|} theirs mine mine theirs)
    | _ -> Some (mine ^ " == " ^ theirs)
  in
  match (Scalars.integer_kind a.cell, Scalars.integer_kind b.cell) with
  | _ when Layout.identical a.cell b.cell -> Some (Cells.for_each a equal)
  | Some kind, Some _ when Layout.size a.cell = Layout.size b.cell ->
    Some (Cells.for_each a (fun part -> Some (part.at a.pointer ^ " == " ^ cast kind (past (part.at b.pointer)))))
  | _ when Scalars.is_byte b.cell -> Some (made_of_bytes a ~in_wide:Fun.id b ~in_bytes:past)
  | _ when Scalars.is_byte a.cell -> Some (made_of_bytes b ~in_wide:past a ~in_bytes:Fun.id)
  | _ -> None

let is_volatile (cells : Cells.t) = Layout.is_volatile cells.cell
let same_bytes a b ~past = if is_volatile a || is_volatile b then None else same_bytes a b ~past
let readable (cells : Cells.t) = sprintf {|requires valid_%s: \valid_read(%s)|} cells.pointer (Cells.touched cells)

let written (cells : Cells.t) =
  [
    sprintf {|requires valid_%s: \valid(%s)|} cells.pointer (Cells.touched cells); "assigns " ^ Cells.locations cells;
  ]

(* WP does not always get from a whole to its parts. *)
let initialised (cells : Cells.t) =
  let of_part (part : Cells.scalar) =
    if part.is_bit_field then None else Some (sprintf {|\initialized(&%s)|} (part.at cells.pointer))
  in
  all (sprintf {|\initialized(%s)|} (Cells.covered cells) :: Cells.for_each cells of_part)

let result_as (cells : Cells.t) result =
  match Compat.shape result with
  | Ptr target when Layout.identical target cells.cell -> Some {|\result|}
  | Ptr target when Layout.is_void target && Scalars.is_byte cells.cell ->
    let as_cell kind = sprintf {|((%s *)\result)|} (Show.with_printer Printer.pp_ikind kind) in
    Option.map as_cell (Scalars.integer_kind cells.cell)
  | _ -> None

let returns dest result =
  match (result_as dest result, Compat.shape result) with
  | Some pointer, _ -> [ sprintf "ensures %s == dest" pointer ]
  | None, Ptr _ -> [ {|ensures \result == \null <==> dest == \null|} ]
  | None, _ -> []

let copy (dest : Cells.t) (src : Cells.t) ~of_strings ~guarded =
  let premise = if guarded then "" else sprintf {|\initialized{Pre}(%s) ==> |} (Cells.touched src) in
  let length =
    if of_strings && is_char dest.cell && is_char src.cell then
      [ {|0 <= \old(strlen(src)) < n ==> strlen(dest) == \old(strlen(src))|} ]
    else []
  in
  (readable src :: written dest)
  @ ensures (((premise ^ initialised dest) :: Option.value (same_bytes dest src ~past:old) ~default:[]) @ length)

let fill (dest : Cells.t) ~value =
  let is_zero = Option.map (fun c -> Z.equal (Z.extract c 0 8) Z.zero) value in
  let when_zero claim =
    match is_zero with Some true -> Some claim | Some false -> None | None -> Some (sprintf "(c == 0 ==> %s)" claim)
  in
  let claim (part : Cells.scalar) =
    let cell = part.at "dest" in
    match (Compat.shape part.typ, Scalars.integer_kind part.typ) with
    | _, Some kind when not part.is_bit_field ->
      let ones = Z.div (Cil.max_unsigned_number (Cil.bitsSizeOfInt kind)) (Z.of_int 255) in
      let repeated = if Z.equal ones Z.one then "c" else Z.to_string ones ^ " * (unsigned char)c" in
      Some (cell ^ " == " ^ cast kind repeated)
    | Int IBool, _ when not part.is_bit_field -> Some (cell ^ " == c")
    | _ -> when_zero (Cells.is_zero part "dest")
  in
  (if Cells.holds_bool dest.cell then [ "requires valid_bool: c == 0 || c == 1" ] else [])
  @ written dest
  @ ensures (initialised dest :: Cells.for_each dest claim)

let compare (a : Cells.t) (b : Cells.t) ~of_strings =
  let equality claims =
    let converse = sprintf {|%s && %s && %s ==> \result == 0|} (Cells.is_whole a) (Cells.is_whole b) (all claims) in
    (* Pointers into two blocks can have the same bytes. *)
    (if Scalars.holds_pointer a.cell || Scalars.holds_pointer b.cell then []
     else [ {|\result == 0 ==> |} ^ all claims ])
    @ (if Cells.is_dense a.cell && Cells.is_dense b.cell then [ converse ] else [])
  in
  let order () =
    let x = byte a and y = byte b in
    sprintf {|\result != 0 ==> \exists integer k; 0 <= k < n && (\forall integer j; 0 <= j < k ==> %s == %s)|}
      (x "s1[j]") (y "s2[j]")
    ^ sprintf {| && (\result < 0 ==> %s < %s) && (\result > 0 ==> %s > %s)|} (x "s1[k]") (y "s2[k]") (x "s1[k]")
      (y "s2[k]")
  in
  let has_union (cells : Cells.t) =
    Cells.for_each cells (fun part -> if part.in_union then Some "" else None) <> []
  in
  let facts =
    match same_bytes a b ~past:Fun.id with
    | Some claims when not (has_union a || has_union b) ->
      equality claims
      @ (if Scalars.is_byte a.cell && Scalars.is_byte b.cell then [ order () ] else [])
      @
      if of_strings && is_char a.cell && is_char b.cell then [ {|\result == memcmp{Pre, Pre}(s1, s2, n)|} ] else []
    | _ -> []
  in
  [ readable a; readable b ] @ ensures facts

let search (src : Cells.t) result =
  let facts () =
    let differs upto =
      sprintf {|\forall integer k; 0 <= k < %s ==> %s != (unsigned char)c|} upto (byte src "src[k]")
    in
    let found p =
      sprintf {|%s != \null ==> \exists integer j; 0 <= j < n && %s == src + j && %s == (unsigned char)c && %s|} p p
        (byte src "src[j]") (differs "j")
    in
    sprintf {|\result == \null <==> %s|} (differs "n") :: List.map found (Option.to_list (result_as src result))
  in
  let is_known =
    Scalars.is_byte src.cell && (not (is_volatile src)) && match Compat.shape result with Ptr _ -> true | _ -> false
  in
  readable src :: (if is_known then ensures (facts ()) else [])

let transfer = [ "assigns stream->__fc_FILE_data"; {|ensures \result <= count|} ]

let clauses name ~cells ~result ~constant ~of_strings ~guarded =
  match name with
  | "memcpy" | "memmove" ->
    let dest = cells "dest" and src = cells "src" in
    let apart = sprintf {|requires separation: \separated(%s, %s)|} (Cells.touched dest) (Cells.touched src) in
    copy dest src ~of_strings ~guarded @ returns dest result @ if name = "memcpy" then [ apart ] else []
  | "memset" -> fill (cells "dest") ~value:(constant "c") @ returns (cells "dest") result
  | "memcmp" -> compare (cells "s1") (cells "s2") ~of_strings
  | "memchr" -> search (cells "src") result
  | "fwrite" -> readable (cells "src") :: transfer
  | "fread" ->
    let dest = cells "dest" in
    written dest @ transfer
    @ ensures
      [ {|\result == count ==> |} ^ initialised dest; initialised { dest with size = Term {|size * \result|} } ]
  | _ -> invalid_arg name
