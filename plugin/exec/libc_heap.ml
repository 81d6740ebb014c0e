open Datum

let sprintf = Printf.sprintf
let no_memory = 12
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
    block ~name ~element:Compat.char_type ~alignment:(Points_to.block_alignment ()) (Allocated site)
      (if zeroed then Fixed (lazy Offsets.empty) else Unset)
      ~length
  in
  Run_state.set_store run (Store.destroy (Store.create (Run_state.store run) made) ~only:(Number.not_ succeeds) made);
  Libc_state.set_errno run ~where:(Number.not_ succeeds) no_memory;
  choose succeeds (start made) null

let check_freeable run ~text pointer =
  let fail holds what =
    Run_state.check run holds ~alarm:(Other "free") (fun () -> sprintf "%s is given %s" (Lazy.force text) (what ()))
  in
  let of_target (test, { block; _ }) =
    let fail holds = fail (Number.implies test holds) in
    match block.origin with
    | Opaque | Library -> fail Number.zero (fun () -> block.name ^ ", which belongs to the C library")
    | Given -> Run_state.require run (Number.not_ test) "the release of a block that comes from outside"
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
  let made = allocate run ~site length in
  let before =
    List.fold_left (fun rest (test, { block; _ }) -> Number.choose test block.length rest) Number.zero old.targets
  in
  let kept = Number.choose (has_target made) (Number.choose (Number.less before length) before length) Number.zero in
  let whole =
    { old with targets = List.map (fun (test, region) -> (test, { region with bounds = None })) old.targets }
  in
  let move () = Libc_memory.copy run ~text made whole ~count:kept in
  Run_state.when_ run (Number.nonzero kept) move;
  release run ~only:(has_target made) old;
  made

let duplicate run ~site ~text source ~count =
  let made = allocate run ~site (Number.add count Number.one) in
  let write () = Libc_memory.put_string run ~text made source ~count in
  Run_state.when_ run (has_target made) write;
  made

let call run ~site name args =
  let text = lazy name and returning result () = Some result in
  let length ?limit pointer = Libc_memory.length run ~text ?limit pointer in
  match (name, args) with
  | "strdup", [ source ] -> Some (duplicate run ~site ~text source ~count:(length source))
  | "strndup", [ source; limit ] -> Some (duplicate run ~site ~text source ~count:(length ~limit:limit.number source))
  | "malloc", [ size ] -> Some (allocate run ~site size.number)
  | "calloc", [ count; size ] -> Some (allocate run ~site ~zeroed:true (Number.mul count.number size.number))
  | "realloc", [ old; size ] ->
    check_freeable run ~text old;
    let is_release = Number.both (has_target old) (Number.equal size.number Number.zero) in
    (* As glibc does it. Other libraries give a block of no bytes. *)
    let free () =
      Run_state.note_gap run "what realloc does when given no bytes";
      release run old;
      null
    and move () = reallocate run ~site ~text old size.number in
    Some (Run_state.branch run [ (is_release, free); (Number.not_ is_release, move) ] ~merge:choose)
  | "free", [ pointer ] ->
    check_freeable run ~text pointer;
    returning null (release run pointer)
  | ("__fc_vla_alloc" | "alloca" | "__builtin_alloca"), [ { number = length; _ } ] ->
    Run_state.require run
      (Number.between ~low:Z.one ~high:(Z.of_int (1 lsl 20)) length)
      "a large or empty array of variable length";
    if name <> "__fc_vla_alloc" then Run_state.note_gap run "the life of a block from alloca";
    let made =
      block ~alignment:(Points_to.block_alignment ())
        ~name:(sprintf "the array of line %d" (Compat.line_of_loc site))
        ~element:Compat.char_type Automatic Unset ~length
    in
    returning (start made) (Run_state.set_store run (Store.create (Run_state.store run) made))
  | "__fc_vla_free", [ pointer ] -> returning null (release run pointer)
  | _ -> None
