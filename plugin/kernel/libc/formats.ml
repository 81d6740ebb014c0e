open Libc_entry

let sprintf = Printf.sprintf

type argument =
  | Value
  | Text of string option  (** read by [%s], up to this precision *)
  | Count  (** written by [%n] *)
  | Scanned
  | Characters of int  (** written by [%c] *)
  | Word of int option  (** written by [%s] or [%\[], with its width *)

let scans name = Filename.check_suffix name "scanf"
let length = {|\(hh\|h\|ll\|l\|j\|z\|t\|L\)?|}
let printed = Str.regexp ({|%[-+ #0]*\(\*\|[0-9]*\)\(\.\(\*\|[0-9]*\)\)?|} ^ length ^ {|\([diouxXfFeEgGaAcspn]\)|})
let scanned = Str.regexp ({|%\(\*?\)\([0-9]*\)|} ^ length ^ {|\([diouxXfFeEgGaAcspn]\|\[\(\^.\|[^^]\)[^]]*\]\)|})
let group format n = try Str.matched_group n format with Not_found -> ""
let argument_name position = sprintf "arg%d" (position + 1)

(* The arguments of the conversion that was just matched, after [position] others. *)
let printed_arguments format ~position =
  let group = group format in
  let stars = List.filter_map (fun n -> if group n = "*" then Some Value else None) [ 1; 3 ] in
  let precision =
    match (group 2, group 3) with
    | "", _ -> None
    | _, "*" -> Some (argument_name (position + List.length stars - 1))
    | _, digits -> Option.map string_of_int (int_of_string_opt ("0" ^ digits))
  in
  match group 5 with
  | "s" when group 4 <> "" -> None
  | "s" -> Some (stars @ [ Text precision ])
  | "n" -> Some (stars @ [ Count ])
  | _ -> Some (stars @ [ Value ])

let scanned_arguments format ~position:_ =
  let group = group format in
  let width = Option.bind (int_of_string_opt (group 2)) (fun n -> if n > 0 then Some n else None) in
  match (group 4).[0] with
  | _ when group 2 <> "" && width = None -> None
  | _ when group 1 = "*" -> Some []
  | ('s' | '[' | 'c') when group 3 <> "" -> None
  | 's' | '[' -> Some [ Word width ]
  | 'c' -> Some [ Characters (Option.value width ~default:1) ]
  | 'n' -> Some [ Count ]
  | _ -> Some [ Scanned ]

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

let leading = function
  | "fprintf" | "fscanf" -> [ "stream" ]
  | "sprintf" -> [ "dest" ]
  | "snprintf" -> [ "dest"; "n" ]
  | "sscanf" -> [ "src" ]
  | _ -> []

let literal_format ~name args = Option.bind (List.nth_opt args (List.length (leading name))) Libc_compat.literal_text
let arguments ~name args = Option.bind (literal_format ~name args) (parse ~name)

let is_unbounded ~name args =
  name = "sprintf" || Option.fold ~none:false ~some:(List.mem (Word None)) (arguments ~name args)

(* The last index that is written through the argument. *)
let last_written = function
  | Value | Text _ -> None
  | Count | Scanned -> Some "0"
  | Characters n -> Some (string_of_int (n - 1))
  | Word (Some n) -> Some (string_of_int n)
  | Word None -> Some ""

let clauses_of (p, argument) =
  match (argument, last_written argument) with
  | Text None, _ -> [ string p ]
  | Text (Some n), _ ->
    [
      sprintf {|requires valid_string_%s: valid_read_string(%s) || (%s >= 0 && valid_read_nstring(%s, %s))|} p p n p
        n;
    ]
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
    | Word (Some n) -> 
      let is_written = sprintf {|\initialized(%s) && \initialized(%s + (0 .. strlen(%s)))|} p p p in
      Some (sprintf {|%s && valid_string(%s) && strlen(%s) <= %d|} is_written p p n)
    | Scanned | Characters _ | Word None -> Some (sprintf {|\initialized(%s)|} p)
    | Value | Text _ | Count -> None
  in
  let filled = List.filter_map filled named in
  let outcome k = String.concat " && " (sprintf {|\result == %d|} (k + 1) :: Basics.take (k + 1) filled) in
  "ensures " ^ String.concat " || " ({|-1 <= \result <= 0|} :: List.init (List.length filled) outcome)

let buffer named ~last =
  let apart (p, argument) =
    match argument with
    | Text _ ->
      [
        sprintf {|requires separation_%s: \separated(dest + (0 .. %s), %s + (0 .. \max(0, strlen(%s))))|} p last p p;
      ]
    | _ -> []
  in
  List.concat_map apart named

let own_clauses ~name named =
  let on f = [ Stdio_contracts.advances f ] in
  let text (p, argument) = match argument with Word _ | Characters _ -> [ p ] | _ -> [] in
  match name with
  | "printf" -> on "__fc_stdout"
  | "scanf" -> on "__fc_stdin"
  | "fprintf" | "fscanf" -> Stdio_contracts.is_open "stream" :: on "stream"
  | "sscanf" ->
    let apart p = sprintf {|requires separation_%s: \separated(%s, src + (0 .. strlen(src)))|} p p in
    string "src" :: List.map apart (List.concat_map text named)
  | "sprintf" -> [ {|assigns dest[0 ..] \from \nothing|} ]
  | _ ->
    let length = {|\min(\result, n - 1)|} in
    buffer named ~last:"n - 1"
    @ [
      {|requires valid_dest: \valid(dest + (0 .. n - 1))|};
      {|assigns dest[0 .. n - 1] \from \nothing|};
      {|ensures n > 0 ==> \initialized(dest) && valid_string(dest) && strlen(dest) < n|};
      {|ensures n > 0 ==> \initialized(dest + (0 .. strlen(dest)))|};
      sprintf {|ensures n > 0 && \result >= 0 ==> dest[%s] == 0 && \initialized(dest + (0 .. %s))|} length length;
    ]

let contract ~name args =
  let of_arguments arguments =
    let named = List.mapi (fun position argument -> (argument_name position, argument)) arguments in
    let outcome = if scans name then [ scan_outcome named ] else [] in
    {
      parameters = leading name @ ("format" :: List.map fst named);
      clauses = (result_from "" :: own_clauses ~name named) @ List.concat_map clauses_of named @ outcome;
      sets_errno = true;
    }
  in
  Option.map of_arguments (arguments ~name args)
