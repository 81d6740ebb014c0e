open Cil_types
open Datum

type t = {
  inputs : Given_inputs.t;
  is_input : varinfo -> bool;
  globals : (int, block) Hashtbl.t;
  literals : (string, block) Hashtbl.t;
  mutable state : Heap_state.t;
  mutable fuel : int;
  mutable on_comparison : int -> Z.t -> unit;
}

type frame = (int, block) Hashtbl.t

let create inputs ~is_input ~fuel =
  let on_comparison _ _ = () in
  {
    inputs;
    is_input;
    globals = Hashtbl.create 8;
    literals = Hashtbl.create 1;
    state = Heap_state.empty;
    fuel;
    on_comparison;
  }

let spend run amount =
  run.fuel <- run.fuel - amount;
  if run.fuel < 0 then raise Unsupported

let remembered table key make =
  if not (Hashtbl.mem table key) then Hashtbl.add table key (make ());
  Hashtbl.find table key

let characters text =
  List.init (String.length text) (fun k -> (8 * k, { width = 8; value = Some (Int (Z.of_int (Char.code text.[k]))) }))

let fixed cells = Fixed (lazy (Offsets.of_seq (List.to_seq (cells ()))))

let literal run text =
  remembered run.literals text (fun () ->
      let bits = 8 * (String.length text + 1) in
      {
        (block ~name:text ~element:Compat.char_type Static (fixed (fun () -> characters text)) ~bits) with
        writable = false;
      })

let order a b =
  match (a, b) with
  | Int a, Int b -> Some (Z.compare a b)
  | Float a, Float b -> if Float.is_nan a || Float.is_nan b then None else Some (compare a b)
  | Pointer p, Pointer q -> if p.block == q.block then Some (Z.compare p.offset q.offset) else None
  | Function f, Function g -> if f == g then Some 0 else None
  | Function _, Pointer _ | Pointer _, Function _ -> None
  | _ -> raise Unsupported

let fit typ n =
  let kind = Option.get (integer_kind typ) in
  let wrapped = wrap kind ~width:(Cil.bitsSizeOfInt kind) n in
  if Cil.isSigned kind && Kernel.SignedOverflow.get () && not (Z.equal wrapped n) then
    raise (Undefined "signed_overflow");
  Int wrapped

let of_integers op typ a b =
  let divisor () = if Z.sign b = 0 then raise (Undefined "division_by_zero") else b in
  let count () =
    if Z.sign b < 0 || Z.geq b (Z.of_int (Cil.bitsSizeOf typ)) then raise (Undefined "shift") else Z.to_int b
  in
  fit typ
    (match op with
     | PlusA -> Z.add a b
     | MinusA -> Z.sub a b
     | Mult -> Z.mul a b
     | Div -> Z.div a (divisor ())
     | Mod ->
       ignore (fit typ (Z.div a (divisor ())));
       Z.rem a b
     | Shiftlt -> if Z.sign a < 0 then raise (Undefined "shift") else Z.shift_left a (count ())
     | Shiftrt -> Z.shift_right a (count ())
     | BAnd -> Z.logand a b
     | BOr -> Z.logor a b
     | BXor -> Z.logxor a b
     | _ -> raise Unsupported)

let of_floats op typ a b =
  convert typ
    (Float
       (match op with PlusA -> a +. b | MinusA -> a -. b | Mult -> a *. b | Div -> a /. b | _ -> raise Unsupported))

let compared run e op a b =
  (match (a, b) with Int a, Int b -> run.on_comparison e.eid (Z.sub a b) | _ -> ());
  match (order a b, a) with
  | Some order, _ -> of_bool (holds op order)
  | None, Pointer _ when op <> Eq && op <> Ne -> raise (Undefined "ptr_comparison")
  | None, _ -> of_bool (op = Ne)

let width_of lval =
  match Cil.lastOffset (snd lval) with
  | Field ({ fbitfield = Some width; _ }, _) -> width
  | _ -> Cil.bitsSizeOf (Cil.typeOfLval lval)

let rec variable run frame v =
  let plain origin background = block ~name:v.vname ~element:v.vtype origin background ~bits:(Cil.bitsSizeOf v.vtype) in
  let local () =
    let block = plain Automatic Indeterminate in
    run.state <- Heap_state.create run.state block;
    block
  and initial () =
    let info = Globals.Vars.find v in
    match (Literal_compat.of_initializer info, Infer_compat.c_initializer info) with
    | Some text, _ -> characters text
    | _, Some init -> initial_cells run frame v NoOffset init
    | None, None -> if v.vdefined then [] else raise Unsupported
  in
  let global () =
    let block = if run.is_input v then Given_inputs.variable run.inputs v else plain Static (fixed initial) in
    block.writable <- not (Compat.is_const v.vtype);
    block
  in
  if v.vglob then remembered run.globals v.vid global else remembered frame v.vid local

and initial_cells run frame v path = function
  | CompoundInit (_, parts) ->
    List.concat_map (fun (step, init) -> initial_cells run frame v (Cil.addOffset step path) init) parts
  | SingleInit e -> (
      let start, width = Cil.bitsOffset v.vtype path in
      match value run frame e with
      | Aggregate cells -> List.map (fun (at, cell) -> (start + at, cell)) cells
      | scalar -> [ (start, { width; value = Some scalar }) ])

and address run frame (host, path) =
  let rec follow pointer typ = function
    | NoOffset -> pointer
    | Field (field, rest) -> follow (shift pointer (Z.of_int (fst (Cil.fieldBitsOffset field)))) field.ftype rest
    | Index (e, rest) ->
      let index = to_int (value run frame e) in
      follow (shift pointer (Z.mul index (Z.of_int (stride typ)))) (Cil.typeOffset typ (Index (e, NoOffset))) rest
  in
  let base = match host with Var v -> start (variable run frame v) | Mem e -> to_pointer (value run frame e) in
  follow base (Cil.typeOfLval (host, NoOffset)) path

and accessed run frame ~writing lval =
  let pointer = address run frame lval and width = width_of lval and typ = Cil.typeOfLval lval in
  if Compat.has_attribute "volatile" (Compat.type_attributes typ) then raise Unsupported;
  if not (Heap_state.is_valid run.state ~writing pointer ~bits:(Z.of_int width)) then raise (Undefined "mem_access");
  (pointer, typ, width)

and value run frame e =
  spend run 1;
  let value = value run frame
  and is_function lval = match Compat.shape (Cil.typeOfLval lval) with Fun _ -> true | _ -> false in
  match e.enode with
  | (Lval lval | AddrOf lval) when is_function lval -> ( match fst lval with Var f -> Function f | Mem p -> value p)
  | Lval lval ->
    let pointer, typ, width = accessed run frame ~writing:false lval in
    Heap_state.read run.state pointer typ ~width
  | AddrOf lval | StartOf lval -> Pointer (address run frame lval)
  | Const (CInt64 (n, _, _)) -> Int n
  | Const (CReal (x, kind, _)) -> Float (round kind x)
  | CastE (typ, operand) -> convert typ (value operand)
  | UnOp (LNot, a, _) -> of_bool (not (is_true (value a)))
  | UnOp (BNot, a, typ) -> convert typ (Int (Z.lognot (to_int (value a))))
  | UnOp (Neg, a, typ) -> ( match value a with Float x -> Float (-.x) | a -> fit typ (Z.neg (to_int a)))
  | BinOp (LAnd, a, b, _) -> of_bool (is_true (value a) && is_true (value b))
  | BinOp (LOr, a, b, _) -> of_bool (is_true (value a) || is_true (value b))
  | BinOp (op, left, right, typ) -> (
      let a = value left in
      match (op, a, value right) with
      | (Lt | Le | Gt | Ge | Eq | Ne), _, b -> compared run e op a b
      | (PlusPI | MinusPI), Pointer p, Int n ->
        Pointer (shift p (Z.mul (if op = PlusPI then n else Z.neg n) (Z.of_int (stride typ))))
      | MinusPP, Pointer p, Pointer q ->
        if p.block != q.block then raise (Undefined "differing_blocks");
        fit typ (Z.div (Z.sub p.offset q.offset) (Z.of_int (stride (Cil.typeOf left))))
      | _, Int a, Int b -> of_integers op typ a b
      | _, Float a, Float b -> of_floats op typ a b
      | _ -> raise Unsupported)
  | _ -> (
      match (Literal_compat.of_exp e, Cil.constFoldToInt e) with
      | Some text, _ -> Pointer (start (literal run text))
      | _, Some n -> Int n
      | None, None -> raise Unsupported)

let store run frame lval datum =
  let pointer, typ, width = accessed run frame ~writing:true lval in
  run.state <- Heap_state.write run.state pointer ~width (convert typ datum)

let initialise run frame v init =
  let whole = start (variable run frame v) and cells = initial_cells run frame v NoOffset init in
  let put (at, cell) =
    run.state <- Heap_state.write run.state (shift whole (Z.of_int at)) ~width:cell.width (Aggregate [ (0, cell) ])
  in
  List.iter put ((0, { width = whole.block.bits; value = Some (Int Z.zero) }) :: cells)
