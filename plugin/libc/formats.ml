open Cil_types

let sprintf = Printf.sprintf

type argument =
  | Value
  | Text of string option  (** read by [%s], up to this precision *)
  | Count  (** written by [%n] *)
  | Scanned
  | Characters of int  (** written by [%c] *)
  | Token of int option  (** written by [%s] or [%\[], with its width *)

type expected = Integer of int | Floating of fkind | Pointer | Pointer_to of expected

let scans name = Filename.check_suffix name "scanf"
let length = {|\(hh\|h\|ll\|l\|j\|z\|t\|L\)?|}
let conversion = {|%\([-+ #0]*\)\(\*\|[0-9]*\)\(\.\(\*\|[0-9]*\)\)?|} ^ length ^ {|\([diouxXfFeEgGaAcspn]\)|}
let printed = Str.regexp conversion

let scanned =
  Str.regexp ({|%\(\*?\)\([0-9]*\)|} ^ length ^ {|\([diouxXfFeEgGaAcspn]\|\[\(\^[^]]\|\^]\|[^^]\)[^]]*\]\)|})

let group format n = try Str.matched_group n format with Not_found -> ""
let argument_name position = sprintf "arg%d" (position + 1)
let int () = Cil.bytesSizeOfInt IInt

(* C17 7.21.6.1p7 and 7.21.6.2p11. Another length is undefined. *)
let converted length conversion =
  let integer kind = Some (Integer (Cil.bytesSizeOfInt kind)) in
  match (conversion, length) with
  | ('d' | 'i' | 'o' | 'u' | 'x' | 'X' | 'n'), _ -> (
      match length with
      | "hh" -> integer IChar
      | "h" -> integer IShort
      | "" -> integer IInt
      | "l" -> integer ILong
      | "ll" | "j" -> integer ILongLong
      | "z" | "t" -> Some (Integer (Cil.bytesSizeOf (Compat.pointer_to Compat.void_type)))
      | _ -> None)
  | ('c' | 's' | '['), "" -> integer IChar
  | 'p', "" -> Some Pointer
  | ('c' | 's' | '[' | 'p'), _ -> None
  | _ ->
    Option.map
      (fun kind -> Floating kind)
      (List.assoc_opt length [ ("", FFloat); ("l", FDouble); ("L", FLongDouble) ])

(* The arguments of the conversion that was just matched, after [position] others. *)
let printed_arguments format ~position =
  let group = group format in
  let conversion = (group 6).[0] and has_flag = String.contains (group 1) in
  let is_among = Fun.flip String.contains conversion in
  let stars = List.filter_map (fun n -> if group n = "*" then Some (Value, Integer (int ())) else None) [ 2; 4 ] in
  let precision =
    match (group 3, group 4) with
    | "", _ -> None
    | _, "*" -> Some (argument_name (position + List.length stars - 1))
    | _, digits -> Option.map string_of_int (int_of_string_opt ("0" ^ digits))
  in
  (* C17 7.21.6.1p4, p6 and p8. *)
  let is_undefined =
    (has_flag '#' && is_among "diucspn")
    || (has_flag '0' && is_among "cspn")
    || (group 3 <> "" && is_among "cpn")
    || (conversion = 'n' && group 1 ^ group 2 <> "")
  in
  let argument expected =
    match (conversion, expected) with
    | 's', _ -> (Text precision, Pointer_to expected)
    | 'n', _ -> (Count, Pointer_to expected)
    | _, Integer bytes -> (Value, Integer (max bytes (int ())))
    | _, Floating FFloat -> (Value, Floating FDouble)
    | _ -> (Value, expected)
  in
  if is_undefined then None else Option.map (fun it -> stars @ [ argument it ]) (converted (group 5) conversion)

let scanned_arguments format ~position:_ =
  let group = group format in
  let conversion = (group 4).[0] in
  let width = Option.bind (int_of_string_opt (group 2)) (fun n -> if n > 0 then Some n else None) in
  let argument =
    match conversion with
    | 's' | '[' -> Token width
    | 'c' -> Characters (Option.value width ~default:1)
    | 'n' -> Count
    | _ -> Scanned
  in
  let stored expected = if group 1 = "*" then [] else [ (argument, Pointer_to expected) ] in
  if (group 2 <> "" && width = None) || (conversion = 'n' && group 1 ^ group 2 <> "") then None
  else Option.map stored (converted (group 3) conversion)

let parse ~name format =
  let conversion, arguments = if scans name then (scanned, scanned_arguments) else (printed, printed_arguments) in
  let rec from index found =
    match String.index_from_opt format index '%' with
    | None -> Some found
    | Some at when at + 1 < String.length format && format.[at + 1] = '%' -> from (at + 2) found
    | Some at when Str.string_match conversion format at ->
      let next = Str.match_end () in
      Option.bind (arguments format ~position:(List.length found)) (fun more -> from next (found @ more))
    | Some _ -> None
  in
  if String.contains format '\000' then None else from 0 []

(* The format is the last parameter of the description. *)
let described name = snd (Option.get (Libc_table.named name))
let fixed name = List.length (described name).parameters
let format_of ~name args = Option.bind (List.nth_opt args (fixed name - 1)) Compat.literal_text
let typed_arguments ~name args = Option.bind (format_of ~name args) (parse ~name)
let arguments ~name args = Option.map (List.map fst) (typed_arguments ~name args)

let expected ~name args =
  List.mapi (fun rank (_, it) -> (fixed name + rank, it)) (Option.value (typed_arguments ~name args) ~default:[])

(* A term for the most characters that the conversion just matched prints of [p]; [None] if none is known. A number
   that is negative or has over five digits counts as the longest of its type. *)
let most_printed text p =
  let group = group text in
  let conversion = (group 6).[0] and precision = int_of_string_opt ("0" ^ group 4) in
  let at_least minimum length = if minimum = 0 then length else sprintf {|\max(%d, %s)|} minimum length in
  let number ~base ~longest ~prefix =
    let shorter digits = sprintf "(0 <= %s < %s ? %d : %s)" p (Z.to_string (Z.pow (Z.of_int base) digits)) digits in
    let digits = List.fold_right shorter [ 1; 2; 3; 4; 5 ] (string_of_int (String.length longest)) in
    Some (if String.exists (String.contains "+ #") (group 1) then sprintf "%d + %s" prefix digits else digits)
  in
  let length =
    match (conversion, converted (group 5) conversion) with
    | 's', _ -> if group 3 = "" then Some (sprintf "strlen(%s)" p) else Option.map string_of_int precision
    | _ when group 3 <> "" || Basics.starts_with ~prefix:"h" (group 5) -> None
    | 'c', _ -> Some "1"
    | ('d' | 'i'), Some (Integer n) ->
      number ~base:10 ~longest:(Z.to_string (Cil.min_signed_number (8 * n))) ~prefix:1
    | 'u', Some (Integer n) -> number ~base:10 ~longest:(Z.to_string (Cil.max_unsigned_number (8 * n))) ~prefix:0
    | ('x' | 'X'), Some (Integer n) -> number ~base:16 ~longest:(String.make (2 * n) 'f') ~prefix:2
    | _ -> None
  in
  Option.bind (int_of_string_opt ("0" ^ group 2)) (fun width -> Option.map (at_least width) length)

(* The bytes that [sprintf] may write, with the terminator. *)
let room format =
  let add (position, terms) : Str.split_result -> _ = function
    | Text text -> (position, Some (string_of_int (String.length text)) :: terms)
    | Delim text when Str.string_match printed text 0 ->
      (position + 1, most_printed text (argument_name position) :: terms)
    | Delim _ -> (position, Some "1" :: terms)
  in
  let _, terms = List.fold_left add (0, [ Some "1" ]) (Str.full_split (Str.regexp ({|%%\||} ^ conversion)) format) in
  if List.mem None terms then None else Some (String.concat " + " (List.filter_map Fun.id terms))

let room_for ~name args = if name = "sprintf" then Option.bind (format_of ~name args) room else None

let is_unbounded ~name args =
  if name = "sprintf" then arguments ~name args = None || room_for ~name args = None
  else Option.fold ~none:false ~some:(List.mem (Token None)) (arguments ~name args)

(* The last index that is written through the argument. *)
let last_written = function
  | Value | Text _ -> None
  | Count | Scanned -> Some "0"
  | Characters n -> Some (string_of_int (n - 1))
  | Token (Some n) -> Some (string_of_int n)
  | Token None -> Some ""

let clauses_of (p, argument) =
  match (argument, last_written argument) with
  | Text None, _ -> [ sprintf "requires valid_string_%s: valid_read_string(%s)" p p ]
  | Text (Some n), _ ->
    let may_be_zero = Option.value (int_of_string_opt n) ~default:0 = 0 in
    sprintf {|requires valid_string_%s: valid_read_string(%s) || (%s >= 0 && valid_read_nstring(%s, %s))|} p p n p n
    :: (if may_be_zero then [ sprintf {|requires not_null_%s: %s != \null|} p p ] else [])
  | _, None -> []
  | _, Some "0" -> [ sprintf {|requires valid_%s: \valid(%s)|} p p; sprintf {|assigns *%s \from \nothing|} p ]
  | _, Some last ->
    [
      sprintf {|requires valid_%s: \valid(%s + (0 .. %s))|} p p (if last = "" then "0" else last);
      sprintf {|assigns %s[0 .. %s] \from \nothing|} p last;
    ]

(* Only the conversions that the result counts were made. A [%c] may be cut short by the end of the input. *)
let scan_outcome named =
  let filled (p, argument) =
    match argument with
    | Token (Some n) ->
      let is_written = sprintf {|\initialized(%s) && \initialized(%s + (0 .. strlen(%s)))|} p p p in
      Some (sprintf {|%s && valid_string(%s) && strlen(%s) <= %d|} is_written p p n)
    | Scanned | Characters _ | Token None -> Some (sprintf {|\initialized(%s)|} p)
    | Value | Text _ | Count -> None
  in
  let filled = List.filter_map filled named in
  let outcome k = String.concat " && " (sprintf {|\result == %d|} (k + 1) :: Basics.take (k + 1) filled) in
  "ensures " ^ String.concat " || " ({|-1 <= \result <= 0|} :: List.init (List.length filled) outcome)

(* C17 7.21.6.5p2, 7.21.6.7p2: no copy between objects that overlap. Nor may [%hhn] change a text that is printed. *)
let separation ~name named =
  let written ((p, argument), expected) =
    let cells last = (p, sprintf "%s + (0 .. %s)" p (if last = "" then "0" else last)) in
    if expected = Pointer_to (Integer 1) then Option.map cells (last_written argument) else None
  and read ((p, argument), _) =
    match argument with
    | Text None -> Some (p, sprintf {|%s + (0 .. \max(0, strlen(%s)))|} p p)
    | Text (Some n) -> Some (p, sprintf "%s + (0 .. (strlen(%s) < 0 ? %s - 1 : strlen(%s)))" p p n p)
    | _ -> None
  and apart label = sprintf {|requires separation_%s: \separated(%s, %s)|} label in
  let written = List.filter_map written named and read = List.filter_map read named in
  let of_written (p, cells) =
    List.map (apart p cells) ((if name = "sscanf" then [ "src + (0 .. strlen(src))" ] else []) @ List.map snd read)
  in
  List.concat_map of_written written
  @ if name = "snprintf" then List.map (fun (p, cells) -> apart p "dest + (0 .. n - 1)" cells) (read @ written) else []

(* What is promised of a token would not hold if another conversion wrote over it. *)
let tokens_apart named =
  let cells (p, argument) = Option.map (sprintf "%s + (0 .. %s)" p) (last_written argument) in
  let of_token ((p, argument) as token) =
    let apart other =
      Option.map (sprintf {|requires separation_%s: \separated(%s, %s)|} p (Option.get (cells token))) (cells other)
    in
    match argument with Token (Some _) -> List.filter_map apart (List.filter (( != ) token) named) | _ -> []
  in
  List.concat_map of_token named

let contract ~name args =
  let of_arguments arguments : Libc_table.contract =
    let typed = List.mapi (fun position (argument, typ) -> ((argument_name position, argument), typ)) arguments in
    let named = List.map fst typed in
    let read (p, argument) = match argument with Text _ -> sprintf ", indirect:%s[0 ..]" p | _ -> "" in
    let with_reads = Str.global_replace (Str.regexp " ARGUMENTS") (String.concat "" (List.map read named)) in
    let own name = List.map with_reads (described name).clauses @ separation ~name typed in
    (* With a bound on its output, [sprintf] does what [snprintf] does with that size (C17 7.21.6.6p2). *)
    let with_size room clause =
      let size = sprintf (if Basics.starts_with ~prefix:"ensures" clause then {|\old(%s)|} else "(%s)") room in
      Str.global_substitute (Str.regexp {|\bn\b|}) (fun _ -> size) clause
    in
    let bounded room = List.map (with_size room) (own "snprintf" @ [ {|ensures \result < n|} ]) in
    let outcome = if scans name then scan_outcome named :: tokens_apart named else [] in
    {
      parameters = (described name).parameters @ List.map fst named;
      clauses =
        Option.fold ~none:(own name) ~some:bounded (room_for ~name args) @ List.concat_map clauses_of named @ outcome;
    }
  in
  Option.map of_arguments (typed_arguments ~name args)
