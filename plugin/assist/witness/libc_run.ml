open Datum

let width_of (run : C_run.t) ~writing pointer bytes =
  let bits = Z.mul bytes (Z.of_int 8) in
  if not (Heap_state.is_valid run.state ~writing pointer ~bits) then raise (Undefined "mem_access");
  C_run.spend run (Z.to_int bytes / 4);
  Z.to_int bits

let copy (run : C_run.t) ~target ~source bytes =
  ignore (width_of run ~writing:true target bytes);
  let width = width_of run ~writing:false source bytes in
  run.state <- Heap_state.write run.state target ~width (Aggregate (Heap_state.cells run.state source ~width))

let length (run : C_run.t) pointer =
  let rec from count =
    let next = shift pointer (Z.of_int (8 * count)) in
    C_run.spend run 1;
    let width = width_of run ~writing:false next Z.one in
    if is_true (Heap_state.read run.state next Compat.char_type ~width) then from (count + 1) else Z.of_int count
  in
  from 0

let allocate (run : C_run.t) background bytes =
  if Z.sign bytes = 0 || Z.gt bytes (Z.of_int (Given_inputs.largest / 8)) then raise Unsupported;
  let fresh = block ~name:"the heap" ~element:Compat.char_type Allocated background ~bits:(8 * Z.to_int bytes) in
  run.state <- Heap_state.create run.state fresh;
  Some (Pointer (start fresh))

let release (run : C_run.t) pointer =
  if pointer.block.origin = Given then raise Unsupported;
  if
    pointer.block.origin <> Allocated || Z.sign pointer.offset <> 0 || not (Heap_state.is_alive run.state pointer.block)
  then raise (Undefined "mem_access");
  run.state <- Heap_state.destroy run.state pointer.block

let call (run : C_run.t) name args =
  match (name, args) with
  | ("memcpy" | "memmove"), [ Pointer target; Pointer source; Int bytes ] ->
    copy run ~target ~source bytes;
    Some (Pointer target)
  | "strcpy", [ Pointer target; Pointer source ] ->
    copy run ~target ~source (Z.succ (length run source));
    Some (Pointer target)
  | "memset", [ Pointer target; (Int _ as byte); Int bytes ] ->
    let width = width_of run ~writing:true target bytes in
    let cells = List.init (width / 8) (fun k -> (8 * k, { width = 8; value = Some byte })) in
    run.state <- Heap_state.write run.state target ~width (Aggregate cells);
    Some (Pointer target)
  | "strlen", [ Pointer text ] -> Some (Int (length run text))
  | ("abs" | "labs" | "llabs"), [ Int n ] -> Some (Int (Z.abs n))
  | "malloc", [ Int bytes ] -> allocate run Indeterminate bytes
  | "calloc", [ Int count; Int size ] -> allocate run (Fixed (lazy Offsets.empty)) (Z.mul count size)
  | "free", [ Pointer pointer ] ->
    if not (is_null pointer) then release run pointer;
    None
  | "__FC_assert", test :: _ when is_true test -> None
  | _ -> raise Unsupported
