open Datum

let sprintf = Printf.sprintf
let at pointer index = shift pointer (Number.of_int index)
let as_byte = Number.wrap ~signed:false ~bits:8
let is_before index limit = Number.less (Number.of_int index) limit

let check run ~text ~writing pointer ~count =
  ignore (Run_state.under run (Number.nonzero count) (fun () -> Access.check run ~text ~writing pointer ~size:count));
  Run_state.note_gap run
    ~where:(Number.both (Number.equal count Number.zero) (Number.not_ (has_target pointer)))
    "a null pointer to no bytes"

let byte run ~text pointer =
  Run_state.spend run 1;
  Access.check run ~text ~writing:false pointer ~size:Number.one;
  let { scalar; _ } = Access.load run (Run_state.store run) pointer ~size:1 in
  Run_state.check run (Number.equal scalar.unset Number.zero) ~alarm:"initialization" (fun () ->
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

let text_at run ~text pointer =
  let known (is_inside, code) =
    match Number.constant code with
    | Some code when Number.is_true is_inside -> Char.chr (Z.to_int code)
    | _ -> raise (Unsupported (Lazy.force text ^ " of a string that depends on the inputs"))
  in
  String.of_seq (Seq.map known (List.to_seq (characters run ~text pointer)))

let most_bytes count pointers =
  Z.to_int (List.fold_left (fun most pointer -> Z.min most (Access.room pointer)) (Number.high count) pointers)

let fill run ~text target ~count value =
  check run ~text ~writing:true target ~count;
  let size = most_bytes count [ target ] in
  Run_state.spend run (size / 2);
  for index = 0 to size - 1 do
    Access.store run ~only:(is_before index count) (at target index) { size = 1; scalar = value index }
  done

let copy run ~text ?(may_overlap = false) target source ~count =
  check run ~text ~writing:true target ~count;
  check run ~text ~writing:false source ~count;
  let reaches a b = Number.less a.number (Number.add b.number count) in
  let overlap = Number.all [ in_one_block target source; reaches target source; reaches source target ] in
  if not may_overlap then
    Run_state.check run (Number.not_ overlap) ~alarm:"overlap" (fun () ->
        Lazy.force text ^ " is given a source and a target that overlap");
  let size = most_bytes count [ target; source ] and memory = Run_state.store run in
  let write (index, cell) =
    Access.store run ~only:(is_before index count) (at target index) cell
  in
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
let compare run ~text ?limit ~strings a b =
  let step index =
    let x = byte run ~text (at a index) in
    let y = byte run ~text (at b index) in
    (Number.both (Number.equal x y) (if strings then Number.nonzero x else Number.one), Number.sub x y)
  in
  let sign = first_stop (scan run ?limit step) ~otherwise:Number.zero ~choose:Number.choose in
  if not (Given_inputs.is_symbolic run.inputs) then begin
    if not (Number.is_false sign) then Run_state.note_gap run "the size of a comparison's result";
    of_number sign
  end
  else
    let size = Number.input ~low:Z.one ~high:(Z.of_int 32767) in
    of_number
      (Number.choose (Number.less sign Number.zero) (Number.sub Number.zero size)
         (Number.choose (Number.nonzero sign) size Number.zero))

let find run ~text ?limit ~strings pointer wanted =
  let step index =
    let found = byte run ~text (at pointer index) in
    let is_it = Number.equal found (as_byte wanted) in
    ( Number.both (Number.not_ is_it) (if strings then Number.nonzero found else Number.one),
      choose is_it (at pointer index) null )
  in
  first_stop (scan run ?limit step) ~otherwise:null ~choose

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
  first_stop (scan run step) ~otherwise:Number.zero ~choose:Number.choose

let substring run ~text haystack needle =
  let whole = text_at run ~text haystack in
  try at haystack (Str.search_forward (Str.regexp_string (text_at run ~text needle)) whole 0) with Not_found -> null

let largest_block = Number.of_int (1 lsl 30)

let allocate (run : Run_state.t) ~site ?(zeroed = false) length =
  let fails =
    if run.settings.is_sealed then Number.zero
    else (Run_state.input run ~range:(Z.zero, Z.one) (Allocation site) Compat.int_type).number
  in
  let is_too_large = Number.less largest_block length in
  Run_state.note_gap run ~where:(Number.both is_too_large (Number.not_ fails)) "an allocation of more than a gibibyte";
  let succeeds = Number.not_ (Number.either fails is_too_large) in
  let length = Number.narrow ~low:Z.zero ~high:(Number.low largest_block) length in
  let name = sprintf "the block from line %d" (Compat.line_of_loc site) in
  let made =
    block ~name ~element:Compat.char_type (Allocated site)
      (if zeroed then Fixed (lazy Offsets.empty) else Unset)
      ~length
  in
  Run_state.set_store run (Store.destroy (Store.create (Run_state.store run) made) ~only:(Number.not_ succeeds) made);
  choose succeeds (start made) null

let check_freeable run ~text pointer =
  let fail holds what =
    Run_state.check run holds ~alarm:"free" (fun () -> sprintf "%s is given %s" (Lazy.force text) (what ()))
  in
  let of_target (test, { block; _ }) =
    let fail holds = fail (Number.implies test holds) in
    match block.origin with
    | Given | Opaque -> Run_state.require run (Number.not_ test) "the release of a block that comes from outside"
    | Allocated _ ->
      fail
        (Store.is_alive (Run_state.store run) block)
        (fun () -> Access.describe_block block ^ ", which was already freed");
      fail (Number.equal pointer.number Number.zero) (fun () ->
          "a pointer that is not the start of " ^ Access.describe_block block)
    | _ -> fail Number.zero (fun () -> Access.describe_block block ^ " and was not allocated")
  in
  fail (Number.either (has_target pointer) (is_null pointer)) (fun () -> "an address at which nothing was allocated");
  List.iter of_target pointer.targets

let release run ?(only = Number.one) pointer =
  let destroy store (test, { block; _ }) = Store.destroy store ~only:(Number.both only test) block in
  Run_state.set_store run (List.fold_left destroy (Run_state.store run) pointer.targets)

let reallocate run ~site ~text old length =
  check_freeable run ~text old;
  Run_state.require run (Number.nonzero length) "realloc to no bytes";
  let made = allocate run ~site length in
  let before =
    List.fold_left (fun rest (test, { block; _ }) -> Number.choose test block.length rest) Number.zero old.targets
  in
  let kept = Number.choose (has_target made) (Number.choose (Number.less before length) before length) Number.zero in
  let whole =
    { old with targets = List.map (fun (test, region) -> (test, { region with bounds = None })) old.targets }
  in
  let move () = copy run ~text made whole ~count:kept in
  Run_state.branch run
    [ (Number.nonzero kept, move); (Number.equal kept Number.zero, ignore) ]
    ~merge:(fun _ () () -> ());
  release run ~only:(has_target made) old;
  made

let put_string run ~text target source ~count =
  copy run ~text target source ~count;
  fill run ~text (shift target count) ~count:Number.one (fun _ -> null)

let duplicate run ~site ~text source ~count =
  let made = allocate run ~site (Number.add count Number.one) in
  let write () = put_string run ~text made source ~count in
  Run_state.branch run
    [ (has_target made, write); (Number.not_ (has_target made), ignore) ]
    ~merge:(fun _ () () -> ());
  made

let call run ~site name args =
  let text = lazy name and returning result () = Some result in
  let length ?limit pointer = length run ~text ?limit pointer and succ = Number.add Number.one in
  match (name, args) with
  | ("memcpy" | "memmove"), [ target; source; { number = count; _ } ] ->
    returning target (copy run ~text ~may_overlap:(name = "memmove") target source ~count)
  | "memset", [ target; value; { number = count; _ } ] ->
    returning target (fill run ~text target ~count (fun _ -> of_number (as_byte value.number)))
  | ("bzero" | "explicit_bzero"), [ target; { number = count; _ } ] ->
    returning null (fill run ~text target ~count (fun _ -> null))
  | "memcmp", [ a; b; { number = count; _ } ] ->
    List.iter (check run ~text ~writing:false ~count) [ a; b ];
    Some (compare run ~text ~limit:count ~strings:false a b)
  | "memchr", [ pointer; wanted; limit ] ->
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
    copy run ~text target source ~count;
    returning target (fill run ~text (shift target count) ~count:(Number.sub limit count) (fun _ -> null))
  | "strcat", [ target; source ] ->
    returning target (copy run ~text (shift target (length target)) source ~count:(succ (length source)))
  | "strncat", [ target; source; limit ] ->
    returning target
      (put_string run ~text (shift target (length target)) source ~count:(length ~limit:limit.number source))
  | "strdup", [ source ] -> Some (duplicate run ~site ~text source ~count:(length source))
  | "strndup", [ source; limit ] -> Some (duplicate run ~site ~text source ~count:(length ~limit:limit.number source))
  | "malloc", [ size ] -> Some (allocate run ~site size.number)
  | "calloc", [ count; size ] -> Some (allocate run ~site ~zeroed:true (Number.mul count.number size.number))
  | "realloc", [ old; size ] -> Some (reallocate run ~site ~text old size.number)
  | "free", [ pointer ] ->
    check_freeable run ~text pointer;
    returning null (release run pointer)
  | ("__fc_vla_alloc" | "alloca" | "__builtin_alloca"), [ { number = length; _ } ] ->
    Run_state.require run
      (Number.between ~low:Z.one ~high:(Z.of_int (1 lsl 20)) length)
      "a large or empty array of variable length";
    if name <> "__fc_vla_alloc" then Run_state.note_gap run "the life of a block from alloca";
    let made =
      block
        ~name:(sprintf "the array of line %d" (Compat.line_of_loc site))
        ~element:Compat.char_type Automatic Unset ~length
    in
    returning (start made) (Run_state.set_store run (Store.create (Run_state.store run) made))
  | "__fc_vla_free", [ pointer ] -> returning null (release run pointer)
  | _ -> None
