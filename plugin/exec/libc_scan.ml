open Datum

type kind =
  | Integer of { base : int; typ : Cil_types.typ }
  | Fraction of int  (** of so many bytes *)
  | Characters of { allows : char -> bool; skips_space : bool; is_string : bool }

type directive = Space | Match of char | Convert of { kind : kind; width : int option; is_kept : bool }

let is_space c = c = ' ' || ('\t' <= c && c <= '\r')
let conversion = Str.regexp {|%\(\*?\)\([0-9]*\)\([hljzt]*\)\(\[\^?\]?[^]]*\]\|.\)|}

let set_of text =
  let is_negated = text.[1] = '^' and last = String.length text - 2 in
  let rec has c at =
    if at > last then false
    else if at + 2 <= last && text.[at + 1] = '-' then (text.[at] <= c && c <= text.[at + 2]) || has c (at + 3)
    else text.[at] = c || has c (at + 1)
  in
  fun c -> is_negated <> has c (if is_negated then 2 else 1)

let kind_of ~length letter =
  let integer base ~signed =
    let kind = Cil.intKindForSize (Libc_format.bits_of length / 8) (not signed) in
    Integer { base; typ = Cil.typeOf (Cil.kinteger ~loc:Compat.unknown_loc kind 0) }
  in
  match (letter.[0], length) with
  | 'd', _ -> integer 10 ~signed:true
  | 'i', _ -> integer 0 ~signed:true
  | 'u', _ -> integer 10 ~signed:false
  | 'o', _ -> integer 8 ~signed:false
  | ('x' | 'X'), _ -> integer 16 ~signed:false
  | ('f' | 'e' | 'g' | 'E' | 'G'), ("" | "l") -> Fraction (if length = "" then 4 else 8)
  | 's', "" -> Characters { allows = (fun c -> not (is_space c)); skips_space = true; is_string = true }
  | 'c', "" -> Characters { allows = (fun _ -> true); skips_space = false; is_string = false }
  | '[', "" when String.length letter > 2 ->
    Characters { allows = set_of letter; skips_space = false; is_string = true }
  | _ -> raise (Unsupported ("the conversion %" ^ length ^ letter))

let rec directives format at =
  if at >= String.length format then []
  else if not (Str.string_match conversion format at) then
    (if is_space format.[at] then Space else Match format.[at]) :: directives format (at + 1)
  else
    let group n = Str.matched_group n format and next = Str.match_end () in
    let is_kept = group 1 = "" and width = int_of_string_opt (group 2) and length = group 3 and letter = group 4 in
    let own =
      if letter = "%" then [ Space; Match '%' ] else [ Convert { kind = kind_of ~length letter; width; is_kept } ]
    in
    own @ directives format next

let too_few () = raise (Unsupported "a format with too few arguments")
let end_string run ~text target = Libc_memory.fill run ~text target ~count:Number.one (fun _ -> null)

(* The longest run of allowed characters that starts with a printable one. *)
let range_of allows =
  let rec last code = if code < 255 && allows (Char.chr (code + 1)) then last (code + 1) else code in
  let runs = List.filter (fun code -> allows (Char.chr code)) (List.init 94 (( + ) 33)) in
  match List.stable_sort (fun a b -> compare (last b - b) (last a - a)) runs with
  | first :: _ -> (first, last first)
  | [] -> raise (Unsupported "a set of no printable character")

(* Whether input that is there may fail to match before the first conversion is stored. *)
let rec may_store_nothing = function
  | Space :: rest -> may_store_nothing rest
  | Convert { kind = Characters { skips_space; is_string; _ }; is_kept = true; _ } :: _ ->
    is_string && not skips_space
  | _ -> true

let of_stream run ~text ~site format targets =
  let directives = directives (Libc_memory.text_at run ~text format) 0 in
  let kept =
    List.filter_map (function Convert { kind; width; is_kept = true } -> Some (kind, width) | _ -> None) directives
  and source what : Given_inputs.source =
    Other (Printf.sprintf "%s %s at line %d" what (Lazy.force text) (Compat.line_of_loc site))
  in
  if List.compare_lengths targets kept < 0 then too_few ();
  Run_state.note_gap run ("a text that " ^ Lazy.force text ^ " cannot convert");
  let all = Number.of_int (List.length kept) in
  let missed =
    Libc_inputs.between run (source "the conversions that fail in") Compat.int_type Number.zero
      (Number.add all Number.one)
  in
  let result = Number.sub all missed.number in
  let result =
    if may_store_nothing directives then result else Number.choose (Number.nonzero result) result (Number.of_int (-1))
  in
  let convert (kind, width) target () =
    let put typ = Libc_memory.put run ~text target ~size:(Object_type.size typ) in
    match kind with
    | Integer { typ; _ } ->
      let low, high = Object_type.range typ and digits n = Z.pred (Z.pow (Z.of_int 8) (min n 30)) in
      let range =
        Option.fold ~none:(low, high)
          ~some:(fun n -> (Z.max low (Z.neg (digits (n - 1))), Z.min high (digits n)))
          width
      in
      put typ (Run_state.input run ~range (source "a number for") typ)
    | Fraction size ->
      let typ = Compat.float_type (if size = 4 then FFloat else FDouble) in
      put typ (Run_state.input run (source "a number for") typ)
    | Characters { allows; is_string; _ } ->
      let longest =
        Option.value width
          ~default:(if is_string then 1 + Z.to_int (Z.min (Access.room target) (Z.of_int 4000)) else 1)
      in
      let count =
        if not is_string then Number.of_int longest
        else
          (Libc_inputs.between run (source "a word's length for") Compat.int_type Number.one (Number.of_int longest))
          .number
      in
      Libc_inputs.bytes ~range:(range_of allows) run (source "the characters for") ~text target ~count;
      if is_string then end_string run ~text (shift target count)
  in
  List.iteri
    (fun rank one ->
       Run_state.when_ run (Number.less (Number.of_int rank) result) (convert one (List.nth targets rank)))
    kept;
  of_number result

let of_string run ~text string format targets =
  let string = Libc_memory.text_at run ~text string in
  let size = String.length string in
  let rec skip allows ~limit at = if at < limit && allows string.[at] then skip allows ~limit (at + 1) else at in
  let after_space = skip is_space ~limit:size in
  (* Where the field ends, and how to store it. *)
  let field kind ~width at =
    let limit =
      match (width, kind) with
      | Some width, _ -> min size (at + width)
      | None, Characters { is_string = false; _ } -> at + 1
      | None, _ -> size
    in
    let rest = String.sub string at (limit - at) in
    match kind with
    | Integer { base; typ } ->
      let code c = (Number.one, Number.of_int (Char.code c)) and low, high = Object_type.range typ in
      let value, used = Libc_numbers.read_integer ~base (List.map code (List.of_seq (String.to_seq rest))) in
      let store target =
        Run_state.require run
          (Number.between ~low:(Z.min low (Z.neg high)) ~high value)
          "a number too large for its target";
        Libc_memory.put run ~text target ~size:(Object_type.size typ) (of_number value)
      in
      (at + Z.to_int (Number.low used), store)
    | Fraction size ->
      let value, used = Libc_numbers.read_fraction rest in
      (at + used, fun target -> Libc_memory.put run ~text target ~size (of_number (Floats.to_bits ~size value)))
    | Characters { allows; is_string; _ } ->
      let stop = skip allows ~limit at in
      let store target =
        let count = Number.of_int (stop - at) in
        Libc_memory.fill run ~text target ~count (fun k -> of_int (Char.code string.[at + k]));
        if is_string then end_string run ~text (shift target count)
      in
      (stop, store)
  in
  let rec follow directives targets ~at ~stored =
    let at_end () = if stored = 0 then -1 else stored in
    match directives with
    | [] -> stored
    | Space :: rest -> follow rest targets ~at:(after_space at) ~stored
    | Match c :: rest ->
      if at = size then at_end () else if string.[at] = c then follow rest targets ~at:(at + 1) ~stored else stored
    | Convert { kind; width; is_kept } :: rest -> (
        let at = match kind with Characters { skips_space = false; _ } -> at | _ -> after_space at in
        if at = size then at_end ()
        else
          match (field kind ~width at, targets) with
          | (stop, _), _ when stop = at -> stored
          | (stop, _), _ when not is_kept -> follow rest targets ~at:stop ~stored
          | (stop, store), target :: targets ->
            store target;
            follow rest targets ~at:stop ~stored:(stored + 1)
          | _, [] -> too_few ())
  in
  Run_state.note_gap run ("where libraries differ on " ^ Lazy.force text);
  of_int (follow (directives (Libc_memory.text_at run ~text format) 0) targets ~at:0 ~stored:0)
