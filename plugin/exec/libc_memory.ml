open Datum

let at pointer index = shift pointer (Number.of_int index)
let as_byte = Number.wrap ~signed:false ~bits:8
let is_before index limit = Number.less (Number.of_int index) limit

let check run ~text ~writing pointer ~count =
  ignore (Run_state.under run (Number.nonzero count) (fun () -> Access.check run ~text ~writing pointer ~size:count));
  if writing then
    ignore
      (Run_state.under run (Number.nonzero count) (fun () -> Effective_type.check_const run ~text pointer ~size:count))

let expect_room run ~writing pointer ~count =
  let is_valid = Access.is_valid (Run_state.store run) ~writing pointer ~size:count in
  let is_there = Number.both is_valid (Access.is_in_member ~size:count pointer) in
  let where = Number.both (Number.nonzero count) (Number.not_ is_there) in
  Run_state.note_gap run ~where "a call of libc with a length that is larger than its buffer"

let byte run ~text pointer =
  Run_state.spend run 1;
  Access.check run ~text ~writing:false pointer ~size:Number.one;
  let { scalar; _ } = Access.load run (Run_state.store run) pointer ~size:1 in
  Run_state.check run (Number.equal scalar.unset Number.zero) ~alarm:Initialisation (fun () ->
      Lazy.force text ^ " reads a byte that was never written");
  as_byte scalar.number

(* Takes one step for each index, on the executions that no earlier step stopped. *)
let scan run ?limit step =
  let rec from index going found =
    let going = Option.fold ~none:going ~some:(fun limit -> Number.both going (is_before index limit)) limit in
    match Run_state.under run going (fun () -> step index) with
    | None -> List.rev found
    | Some (goes_on, result) -> from (index + 1) (Number.both going goes_on) ((going, goes_on, result) :: found)
  in
  from 0 Number.one []

(* A function that may stop early must still be given a string (C17 7.1.1p1), though no run shows the fault. *)
let expect_string run ?limit pointer =
  let step index =
    let cell = at pointer index and memory = Run_state.store run and size = Number.one in
    let is_there = Number.both (Access.is_valid memory ~writing:false cell ~size) (Access.is_in_member ~size cell) in
    let doubt where = Run_state.note_gap run ~where "a call of libc with a string that has no end" in
    let read () =
      let { scalar; _ } = Access.load run memory cell ~size:1 in
      doubt (Number.nonzero scalar.unset);
      Number.nonzero (as_byte scalar.number)
    in
    doubt (Number.not_ is_there);
    (Option.fold ~none:Number.zero ~some:(Number.both is_there) (Run_state.under run is_there read), ())
  in
  ignore (scan run ?limit step)

let characters run ~text ?limit pointer =
  let step index =
    let found = byte run ~text (at pointer index) in
    (Number.nonzero found, found)
  in
  List.map (fun (going, goes_on, found) -> (Number.both going goes_on, found)) (scan run ?limit step)
  |> List.filter (fun (is_inside, _) -> not (Number.is_false is_inside))

(* Each condition implies the one before it. *)
let count_of found =
  fst
    (List.fold_left
       (fun (count, n) (is_inside, _) -> (Number.choose is_inside (Number.of_int n) count, n + 1))
       (Number.zero, 1) found)

let length run ~text ?limit pointer = count_of (characters run ~text ?limit pointer)

let known_text characters =
  let known (is_inside, code) =
    match Number.constant code with
    | Some code when Number.is_true is_inside -> Char.chr (Z.to_int code)
    | _ -> raise (Unsupported "a text that depends on the inputs")
  in
  String.of_seq (Seq.map known (List.to_seq characters))

let text_at run ~text pointer = known_text (characters run ~text pointer)

let most_bytes count pointers =
  Z.to_int (List.fold_left (fun most pointer -> Z.min most (Access.room pointer)) (Number.high count) pointers)

let fill run ~text target ~count value =
  check run ~text ~writing:true target ~count;
  let size = most_bytes count [ target ] in
  Run_state.spend run (size / 2);
  for index = 0 to size - 1 do
    Access.store run ~only:(is_before index count) (at target index) { size = 1; scalar = value index }
  done

let put run ~text target ~size scalar =
  check run ~text ~writing:true target ~count:(Number.of_int size);
  Access.store run target { size; scalar }

let check_apart run ~text a b =
  Run_state.check run
    (Number.not_ (Access.overlap a b))
    ~alarm:(Other "overlap")
    (fun () -> Lazy.force text ^ " is given a source and a target that overlap")

let copy run ~text ?(may_overlap = false) target source ~count =
  check run ~text ~writing:true target ~count;
  check run ~text ~writing:false source ~count;
  if not may_overlap then check_apart run ~text (target, count) (source, count);
  let size = most_bytes count [ target; source ] and memory = Run_state.store run in
  let write (index, cell) = Access.store run ~only:(is_before index count) (at target index) cell in
  (* A pointer keeps its provenance only where it is copied whole. *)
  let pieces (index, cell) =
    let may_end_inside =
      Number.both (is_before index count) (Number.not_ (is_before (index + cell.size - 1) count))
    in
    if Number.is_false may_end_inside || cell.scalar.targets != [] then begin
      Run_state.require run (Number.not_ may_end_inside) "a copy of part of a pointer";
      [ (index, cell) ]
    end
    else List.init cell.size (fun k -> (index + k, Access.load run memory (at source (index + k)) ~size:1))
  in
  if size > 0 then List.iter write (List.concat_map pieces (Access.load_cells run memory source ~size))

(* The first step that stops gives the result. *)
let first_stop steps ~otherwise ~choose =
  List.fold_left
    (fun rest (going, goes_on, result) -> choose (Number.both going (Number.not_ goes_on)) result rest)
    otherwise (List.rev steps)

(* Only the sign of the result is fixed; it is the difference, as in most libraries. *)
let compare run ~text ?limit ?(fold = Fun.id) ~strings a b =
  let step index =
    let x = fold (byte run ~text (at a index)) in
    let y = fold (byte run ~text (at b index)) in
    (Number.both (Number.equal x y) (if strings then Number.nonzero x else Number.one), Number.sub x y)
  in
  let sign = first_stop (scan run ?limit step) ~otherwise:Number.zero ~choose:Number.choose in
  if strings then List.iter (expect_string run ?limit) [ a; b ];
  if not (Given_inputs.is_symbolic run.inputs) then begin
    if not (Number.is_false sign) then Run_state.note_gap run "the size of a comparison's result";
    of_number sign
  end
  else
    let least, most = Scalars.limits IInt ~width:(Cil.bitsSizeOfInt IInt) in
    of_number
      (Number.choose (Number.less sign Number.zero) (Number.input ~low:least ~high:Z.minus_one)
         (Number.choose (Number.nonzero sign) (Number.input ~low:Z.one ~high:most) Number.zero))

let find run ~text ?limit ~strings pointer wanted =
  let step index =
    let found = byte run ~text (at pointer index) in
    let is_it = Number.equal found (as_byte wanted) in
    ( Number.both (Number.not_ is_it) (if strings then Number.nonzero found else Number.one),
      choose is_it (at pointer index) null )
  in
  let found = first_stop (scan run ?limit step) ~otherwise:null ~choose in
  if strings then expect_string run pointer;
  found

let find_last run ~text pointer wanted =
  let found = characters run ~text pointer and wanted = as_byte wanted in
  let later (rest, index) (is_inside, code) =
    (choose (Number.both is_inside (Number.equal code wanted)) (at pointer index) rest, index + 1)
  in
  choose (Number.nonzero wanted) (fst (List.fold_left later (null, 0) found)) (shift pointer (count_of found))

let span run ~text pointer set ~inside =
  let members = characters run ~text set in
  let step index =
    let found = byte run ~text (at pointer index) in
    let is_member =
      Number.any (List.map (fun (is_inside, code) -> Number.both is_inside (Number.equal code found)) members)
    in
    (Number.both (Number.nonzero found) (if inside then is_member else Number.not_ is_member), Number.of_int index)
  in
  let count = first_stop (scan run step) ~otherwise:Number.zero ~choose:Number.choose in
  expect_string run pointer;
  count

let substring run ~text haystack needle =
  let whole = Array.of_list (characters run ~text haystack) and wanted = characters run ~text needle in
  let starts_at first =
    let matches k (is_wanted, code) =
      let is_there =
        if first + k >= Array.length whole then Number.zero
        else Number.both (fst whole.(first + k)) (Number.equal (snd whole.(first + k)) code)
      in
      Number.implies is_wanted is_there
    in
    Number.all (List.mapi matches wanted)
  in
  Run_state.spend run (Array.length whole * List.length wanted / 4);
  List.fold_right
    (fun first -> choose (starts_at first) (at haystack first))
    (List.init (Array.length whole + 1) Fun.id)
    null

let put_string run ~text target source ~count =
  copy run ~text target source ~count;
  fill run ~text (shift target count) ~count:Number.one (fun _ -> null)

let lower c =
  Number.choose (Number.between ~low:(Z.of_int 65) ~high:(Z.of_int 90) c) (Number.add c (Number.of_int 32)) c

(* Copies as much as fits in [room], with the end, and gives the source's length. *)
let put_within run ~text target source ~room =
  let whole = length run ~text source in
  let count = Number.choose (Number.less whole room) whole (Number.sub room Number.one) in
  let write () =
    put_string run ~text target source ~count:(Number.narrow ~low:Z.zero ~high:(Number.high whole) count)
  in
  expect_room run ~writing:true target ~count:room;
  Run_state.when_ run (Number.nonzero room) write;
  whole

(* Ends the token at the first delimiter, and gives what follows it, or null at the end of the string. *)
let split run ~text token delimiters =
  let stop = shift token (span run ~text token delimiters ~inside:false) in
  let is_cut = Number.nonzero (byte run ~text stop) in
  Run_state.when_ run is_cut (fun () -> fill run ~text stop ~count:Number.one (fun _ -> null));
  choose is_cut (at stop 1) null

let unless_null run pointer work =
  let is_null = is_null pointer in
  Run_state.branch run [ (is_null, fun () -> null); (Number.not_ is_null, work) ] ~merge:choose

(* [get] and [set] hold the rest of the string. Once that is null, each call gives null. *)
let next_token run ~text given delimiters ~get ~set =
  let rest =
    Run_state.branch run [ (is_null given, get); (Number.not_ (is_null given), fun () -> given) ] ~merge:choose
  in
  unless_null run rest @@ fun () ->
  let token = shift rest (span run ~text rest delimiters ~inside:true) in
  let is_there = Number.nonzero (byte run ~text token) in
  set (split run ~text token delimiters);
  choose is_there token null

let pointer_behind run ~text cell =
  let size = Object_type.pointer_size () in
  let get () =
    Access.check run ~text ~writing:false cell ~size:(Number.of_int size);
    let { scalar; _ } = Access.load run (Run_state.store run) cell ~size in
    Run_state.check run (Number.equal scalar.unset Number.zero) ~alarm:Initialisation (fun () ->
        Lazy.force text ^ " reads a pointer that was never written");
    Access.read_as run Pointer scalar
  in
  (get, put run ~text cell ~size)

let call (run : Run_state.t) name args =
  let text = lazy name and returning result () = Some result in
  let length ?limit pointer = length run ~text ?limit pointer and succ = Number.add Number.one in
  (match (name, args) with
   | ("strcat" | "strncat" | "strlcpy" | "strlcat"), target :: source :: _ ->
     Run_state.note_gap run ~where:(in_one_block target source) ("how much of one object " ^ name ^ " may touch twice")
   | _ -> ());
  match (name, args) with
  | ("memcpy" | "memmove"), [ target; source; { number = count; _ } ] ->
    returning target (copy run ~text ~may_overlap:(name = "memmove") target source ~count)
  | "memset", [ target; value; { number = count; _ } ] ->
    returning target (fill run ~text target ~count (fun _ -> of_number (as_byte value.number)))
  | ("bzero" | "explicit_bzero"), [ target; { number = count; _ } ] ->
    returning null (fill run ~text target ~count (fun _ -> null))
  | "memcmp", [ a; b; { number = count; _ } ] ->
    List.iter (check run ~text ~writing:false ~count) [ a; b ];
    (* A library may read on after the first difference. *)
    let doubt index pointer =
      let { scalar; _ } = Access.load run (Run_state.store run) (at pointer index) ~size:1 in
      Run_state.spend run 1;
      Run_state.note_gap run ~where:(Number.nonzero scalar.unset) "a comparison of bytes that were never written"
    in
    let order = compare run ~text ~limit:count ~strings:false a b in
    ignore (scan run ~limit:count (fun index -> (Number.one, List.iter (doubt index) [ a; b ])));
    Some order
  | "memchr", [ pointer; wanted; limit ] ->
    expect_room run ~writing:false pointer ~count:limit.number;
    Some (find run ~text ~limit:limit.number ~strings:false pointer wanted.number)
  | "strlen", [ pointer ] -> Some (of_number (length pointer))
  | "strnlen", [ pointer; limit ] -> Some (of_number (length ~limit:limit.number pointer))
  | "strcmp", [ a; b ] -> Some (compare run ~text ~strings:true a b)
  | "strncmp", [ a; b; limit ] -> Some (compare run ~text ~limit:limit.number ~strings:true a b)
  | "strchr", [ pointer; wanted ] -> Some (find run ~text ~strings:true pointer wanted.number)
  | "strrchr", [ pointer; wanted ] -> Some (find_last run ~text pointer wanted.number)
  | ("strspn" | "strcspn"), [ pointer; set ] ->
    Some (of_number (span run ~text pointer set ~inside:(name = "strspn")))
  | "strstr", [ haystack; needle ] -> Some (substring run ~text haystack needle)
  | "strcpy", [ target; source ] -> returning target (copy run ~text target source ~count:(succ (length source)))
  | "strncpy", [ target; source; { number = limit; _ } ] ->
    let count = length ~limit source in
    check run ~text ~writing:true target ~count:limit;
    check_apart run ~text (target, limit) (source, Number.choose (Number.less count limit) (succ count) count);
    copy run ~text target source ~count;
    returning target (fill run ~text (shift target count) ~count:(Number.sub limit count) (fun _ -> null))
  | "strcat", [ target; source ] ->
    returning target (copy run ~text (shift target (length target)) source ~count:(succ (length source)))
  | "strncat", [ target; source; limit ] ->
    returning target
      (put_string run ~text (shift target (length target)) source ~count:(length ~limit:limit.number source))
  | "mbstowcs", [ target; source; { number = most; _ } ] ->
    let codes = List.map Char.code (List.of_seq (String.to_seq (text_at run ~text source)))
    and size = Object_type.size (Exec_compat.wide_character ()) in
    if List.exists (fun code -> code > 127) codes then raise (Unsupported "a multibyte string");
    let store index code =
      Run_state.when_ run
        (Number.both (has_target target) (is_before index most))
        (fun () -> put run ~text (at target (index * size)) ~size (of_int code))
    and count = Number.of_int (List.length codes) in
    Run_state.require run (Number.either (has_target target) (is_null target)) "a wide string at a fixed address";
    check_apart run ~text (target, Number.mul most (Number.of_int size)) (source, succ count);
    expect_room run ~writing:true target
      ~count:(Number.choose (is_null target) Number.zero (Number.mul most (Number.of_int size)));
    List.iteri store (codes @ [ 0 ]);
    Some (of_number (Number.choose (Number.both (has_target target) (Number.less most count)) most count))
  | "strcasecmp", [ a; b ] -> Some (compare run ~text ~fold:lower ~strings:true a b)
  | "strncasecmp", [ a; b; limit ] -> Some (compare run ~text ~limit:limit.number ~fold:lower ~strings:true a b)
  | "strpbrk", [ pointer; set ] ->
    let found = shift pointer (span run ~text pointer set ~inside:false) in
    Some (choose (Number.nonzero (byte run ~text found)) found null)
  | "strlcpy", [ target; source; room ] -> Some (of_number (put_within run ~text target source ~room:room.number))
  | "strlcat", [ target; source; { number = room; _ } ] ->
    let used = length ~limit:room target in
    let added = put_within run ~text (shift target used) source ~room:(Number.sub room used) in
    Some (of_number (Number.add used added))
  | "strtok", [ given; delimiters ] ->
    let rest = Libc_state.cell run "strtok" in
    run.library_calls <- run.library_calls + 1;
    Run_state.note_gap run "a call of strtok before any string was given";
    Some
      (next_token run ~text given delimiters ~get:(fun () -> Libc_state.get run rest) ~set:(Libc_state.set run rest))
  | "strtok_r", [ given; delimiters; cell ] ->
    let get, set = pointer_behind run ~text cell in
    Run_state.note_gap run "what strtok_r keeps";
    Some (next_token run ~text given delimiters ~get ~set)
  | "strsep", [ cell; delimiters ] ->
    let get, set = pointer_behind run ~text cell in
    let token = get () in
    expect_string run delimiters;
    Some
      (unless_null run token (fun () ->
           set (split run ~text token delimiters);
           token))
  | _ -> None
