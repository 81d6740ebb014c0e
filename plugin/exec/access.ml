open Datum

let sprintf = Printf.sprintf
let shown number = Z.to_string (Number.low number)

let describe_block block =
  match block.origin with
  | Allocated loc -> sprintf "the %s-byte block from line %d" (shown block.length) (Compat.line_of_loc loc)
  | Literal -> "a string literal"
  | Given -> sprintf "the %s bytes that `%s` points to" (shown block.length) block.name
  | Static | Automatic -> sprintf "`%s`, which has %s bytes" block.name (shown block.length)
  | Code f -> sprintf "the function %s" f.vorig_name
  | Opaque | Library -> block.name

let within (first, limit) offset ~size =
  Number.both (Number.at_most first offset) (Number.at_most (Number.add offset size) limit)

let overlap (a, bytes) (b, others) =
  let reaches a b size =
    Number.both (Number.less Number.zero size) (Number.less a.number (Number.add b.number size))
  in
  Number.all [ in_one_block a b; reaches a b others; reaches b a bytes ]

let is_valid store ~writing pointer ~size =
  let in_block (test, { block; _ }) =
    let may_access = Number.of_bool (block.writable || not writing) in
    Number.all
      [ test; may_access; Store.is_alive store block; within (Number.zero, block.length) pointer.number ~size ]
  in
  let in_range ({ low; high } : Valid_ranges.range) =
    within (Number.of_z low, Number.of_z (Z.succ high)) pointer.number ~size
  in
  let is_absolute =
    Number.both (Number.not_ (has_target pointer)) (Number.any (List.map in_range (Valid_ranges.all ())))
  in
  Number.any (is_absolute :: List.map in_block pointer.targets)

let is_in_member ?(size = Number.one) pointer =
  let of_target (test, { bounds; _ }) =
    Option.fold ~none:Number.one ~some:(fun bounds -> Number.implies test (within bounds pointer.number ~size)) bounds
  in
  Number.all (List.map of_target pointer.targets)

let stretch (run : Run_state.t) ~writing pointer ~size =
  let of_target (test, { block; _ }) =
    if block.origin = Given && run.settings.is_elastic then begin
      let limit = Number.add pointer.number size
      and is_made = Number.both (Run_state.condition run.path.guard) test in
      Given_inputs.grow run.inputs block ~writing ~limit:(Number.choose is_made limit Number.zero);
      let is_inside = within (Number.zero, block.length) pointer.number ~size in
      Run_state.require run (Number.implies test is_inside) "an access that needs a precondition"
    end
  in
  List.iter of_target pointer.targets

let check_target (run : Run_state.t) ~text ~writing pointer ~size (test, ({ block; bounds; _ } as region)) =
  let verb = if writing then "writes" else "reads" and offset = pointer.number in
  let check holds ~alarm what =
    if not (Number.is_true holds) then
      Run_state.check run (Number.implies test holds) ~alarm (fun () ->
          sprintf "%s %s %s" (Lazy.force text) verb (what ()))
  in
  let side first = if Number.is_true (Number.less offset first) then "before the start" else "past the end" in
  if block.origin = Opaque then Run_state.require run (Number.not_ test) ("an access to " ^ block.name);
  check
    (Store.is_alive (Run_state.store run) block)
    ~alarm:Dangling
    (fun () ->
       if block.origin = Automatic then sprintf "`%s` after its life has ended" block.name
       else if block.origin = Library then block.name ^ " after a later call has replaced it"
       else describe_block block ^ " after it was freed");
  check
    (within (Number.zero, block.length) offset ~size)
    ~alarm:Mem_access
    (fun () -> side Number.zero ^ " of " ^ describe_block block);
  let in_member ((first, limit) as bounds) =
    check (within bounds offset ~size) ~alarm:Member_bound (fun () ->
        sprintf "%s of the %s-byte member that its pointer came from" (side first) (shown (Number.sub limit first)))
  in
  Option.iter in_member bounds;
  if writing && not block.writable then
    check Number.zero
      ~alarm:(if block.origin = Given then Mem_access else Const_write)
      (fun () -> "to " ^ describe_block block ^ if block.origin = Literal then "" else ", and must not");
  match (offset, size, run.stack) with
  | Const offset, Const size, { restricts; _ } :: _ when not (Restrict_log.is_empty restricts) ->
    let guard = Number.both (Run_state.condition run.path.guard) test in
    let keeps (name, breaks) =
      check (Number.not_ breaks) ~alarm:Restrict (fun () ->
          sprintf "an object that is written, and reached both through the restrict pointer `%s` and otherwise" name)
    in
    List.iter keeps
      (Restrict_log.access restricts region ~guard ~offset:(Z.to_int offset) ~size:(Z.to_int size) ~writing)
  | _ -> ()

let check (run : Run_state.t) ~text ~writing pointer ~size =
  let has_target = has_target pointer in
  if not (Number.is_true has_target) then begin
    let is_register = is_valid (Run_state.store run) ~writing { pointer with targets = [] } ~size in
    Run_state.require run (Number.either has_target (Number.not_ is_register)) "a register that is not volatile";
    Run_state.check run has_target ~alarm:Mem_access (fun () ->
        let address = Number.low pointer.number and verb = if writing then "writes" else "reads" in
        if Z.lt (Z.abs address) (Z.of_int 4096) then sprintf "%s %s through a null pointer" (Lazy.force text) verb
        else sprintf "%s %s at the address 0x%s, where no object lies" (Lazy.force text) verb (Z.format "%x" address))
  end;
  stretch run ~writing pointer ~size;
  List.iter (check_target run ~text ~writing pointer ~size) pointer.targets;
  run.on_access run ~text ~writing (pointer, size)

let check_bounds run ~text pointer ~size =
  let of_target (where, { bounds; _ }) =
    let stays (first, limit) =
      Number.both (Number.at_most first pointer.number) (Number.at_most (Number.add pointer.number size) limit)
    in
    let check bounds =
      Run_state.check run
        (Number.implies where (stays bounds))
        ~alarm:Member_bound
        (fun () -> Lazy.force text ^ " lies outside the member or row that its pointer came from")
    in
    Option.iter check bounds
  in
  List.iter of_target pointer.targets

let check_alignment run ~text pointer ~alignment =
  if alignment > 1 then begin
    let is_aligned = Number.equal (Number.rem pointer.number (Number.of_int alignment)) Number.zero in
    let doubt (where, { block; _ }) =
      if block.alignment < alignment then Run_state.note_gap run ~where "the alignment of an object"
    in
    Run_state.check run is_aligned ~alarm:Alignment (fun () ->
        sprintf "%s uses a pointer that is not aligned to %d bytes" (Lazy.force text) alignment);
    List.iter doubt pointer.targets
  end

let room pointer =
  let of_target (_, { block; bounds; _ }) =
    let limit =
      Option.fold ~none:Fun.id ~some:(fun (_, limit) -> Z.min (Number.high limit)) bounds (Number.high block.length)
    in
    Z.sub limit (Z.max Z.zero (Number.low pointer.number))
  in
  List.fold_left Z.max Z.zero (List.map of_target pointer.targets)

let most_candidates = 4096

(* Each block and offset that the pointer may have, with its condition. *)
let places run pointer ~size =
  let of_target (test, { block; bounds; _ }) =
    let first, limit = Option.value bounds ~default:(Number.zero, block.length) in
    let low = Z.max Z.zero (Number.low first) and limit = Z.min (Number.high limit) (Number.high block.length) in
    match Number.candidates pointer.number ~low ~high:(Z.sub limit (Z.of_int size)) ~most:most_candidates with
    | None -> raise (Unsupported "an index that depends on the inputs, in a large object")
    | Some offsets ->
      Run_state.spend run (List.length offsets);
      List.map
        (fun at -> (Number.both test (Number.equal pointer.number (Number.of_z at)), block, Z.to_int at))
        offsets
  in
  List.concat_map of_target pointer.targets

let load run store pointer ~size =
  match (place pointer, lazy (places run pointer ~size)) with
  | Some (block, offset), _ -> Store.read store block (Z.to_int offset) ~size
  | None, (lazy []) -> raise (Unsupported "a read that lies in no object")
  | None, (lazy ((_, block, offset) :: others)) ->
    let add rest (test, block, offset) =
      let cell = Store.read store block offset ~size in
      { size; scalar = choose test cell.scalar rest.scalar }
    in
    List.fold_left add (Store.read store block offset ~size) others

let load_cells run store pointer ~size =
  Run_state.spend run (size / 4);
  match (place pointer, lazy (places run pointer ~size)) with
  | Some (block, offset), _ -> Store.cells store block (Z.to_int offset) ~size
  | None, (lazy []) -> raise (Unsupported "a read that lies in no object")
  | None, (lazy ((_, block, offset) :: _)) ->
    let part (at, cell) = (at, load run store (shift pointer (Number.of_int at)) ~size:cell.size) in
    List.map part (Store.cells store block offset ~size)

let store run ?(only = Number.one) pointer cell =
  let write store (test, block, offset) =
    let test = Number.both only test in
    if Number.is_true test then Store.write store block offset cell
    else if Number.is_false test then store
    else
      let old = Store.read store block offset ~size:cell.size in
      Store.write store block offset { cell with scalar = choose test cell.scalar old.scalar }
  in
  let places =
    match place pointer with
    | Some (block, offset) -> [ (Number.one, block, Z.to_int offset) ]
    | None -> places run pointer ~size:cell.size
  in
  Run_state.set_store run (List.fold_left write (Run_state.store run) places)

(* How many bytes hold the field, and how far from their lowest bit it starts. *)
let span (first, width) =
  let size = (first + width + 7) / 8 in
  (size, Number.of_int (if Object_type.is_little_endian () then first else (8 * size) - first - width))

let load_bits run store pointer ((_, width) as bits) =
  let size, lowest = span bits in
  let whole = (load run store pointer ~size).scalar in
  let field number = Number.wrap ~signed:false ~bits:width (Number.shift_right number lowest) in
  { number = field (Store.as_number store whole); targets = []; unset = field whole.unset }

let store_bits run pointer ((_, width) as bits) value =
  let size, lowest = span bits and memory = Run_state.store run in
  let whole = (load run memory pointer ~size).scalar in
  let placed number = Number.shift_left (Number.wrap ~signed:false ~bits:width number) lowest in
  let others = Number.sub (Number.of_z (Z.pred (Z.shift_left Z.one (8 * size)))) (placed (Number.of_int (-1))) in
  let put old field = Number.logor (Number.logand old others) (placed field) in
  let scalar =
    { number = put (Store.as_number memory whole) value.number; targets = []; unset = put whole.unset value.unset }
  in
  store run pointer { size; scalar }

let pointer_at (run : Run_state.t) number =
  let number = Number.wrap ~signed:false ~bits:(8 * Object_type.pointer_size ()) number in
  let offset_in block = Number.sub number (Option.get block.address) in
  let holds block = Number.is_true (within (Number.zero, block.length) (offset_in block) ~size:Number.zero) in
  if run.exposed != [] && Given_inputs.is_symbolic run.inputs then
    Run_state.require run (Number.equal number Number.zero) "a pointer that is made from an integer";
  match List.find_opt holds run.exposed with
  | Some block -> Restrict_log.of_unknown_base (shift (start block) (offset_in block))
  | None -> of_number number

let read_as run (typ : Object_type.t) scalar =
  let bits () = if scalar.targets == [] then scalar.number else Store.as_number (Run_state.store run) scalar in
  match typ with
  | Integer { bits = width; signed; _ } -> of_number (Number.wrap ~signed ~bits:width (bits ()))
  | Floating size -> of_number (Number.wrap ~signed:false ~bits:(8 * size) (bits ()))
  | Pointer when scalar.targets == [] && not (Number.is_false scalar.number) -> pointer_at run scalar.number
  | Pointer | Composite -> { scalar with unset = Number.zero }

let note_stray (run : Run_state.t) describe =
  if run.settings.leaks && Option.is_none run.stray && Number.is_true (Run_state.here run) then begin
    let apart = { run with breaches = [] } in
    Run_state.report apart Number.one (Fault Stray_pointer) describe;
    run.stray <- List.nth_opt apart.breaches 0
  end

(* C11 6.5.6p8. *)
let note_outside run ~text pointer =
  match place pointer with
  | Some (({ origin = Static | Automatic | Allocated _ | Literal; length = Const length; _ } as block), offset)
    when Z.sign offset < 0 || Z.gt offset length ->
    note_stray run (fun () -> sprintf "%s points outside %s" (Lazy.force text) (describe_block block))
  | _ -> ()

(* C11 6.2.4p2. *)
let note_freed run ~text pointer =
  let doubt (where, { block; _ }) =
    let has_ended = Number.not_ (Store.is_alive (Run_state.store run) block) in
    match block.origin with
    | Automatic | Allocated _ ->
      Run_state.note_gap run ~where:(Number.both where has_ended) "a pointer to an object that has ended"
    | Static | Literal | Given | Code _ | Opaque | Library -> ()
  in
  List.iter doubt pointer.targets;
  match place pointer with
  | Some (({ origin = Allocated _; _ } as block), _) when Number.is_false (Store.is_alive (Run_state.store run) block)
    ->
    note_stray run (fun () ->
        sprintf "%s is read, and points to %s, which was freed" (Lazy.force text) (describe_block block))
  | _ -> ()

(* What such memory holds at the start is not varied, nor is it tied to the volatile accesses of the same addresses. *)
let in_valid_range run pointer =
  let holds address ({ low; high } : Valid_ranges.range) = Z.leq low address && Z.leq address high in
  match (pointer.targets, pointer.number) with
  | [], Const address -> (
      match List.find_opt (holds address) (Valid_ranges.all ()) with
      | None -> pointer
      | Some { low; high } ->
        let name = "the range at 0x" ^ Z.format "%x" low and length = Number.of_z (Z.succ (Z.sub high low)) in
        let element = Compat.char_type and alignment = 16 in
        let make () = block ~name ~element ~alignment Static (Fixed (lazy Offsets.empty)) ~length in
        Run_state.note_gap run "memory at a fixed address that is not volatile";
        shift (start (Run_state.static run (Named name) make)) (Number.of_z (Z.sub address low)))
  | _ -> pointer
