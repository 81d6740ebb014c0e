open Cil_types
open Datum

type 'a compiled = Run_state.t -> Run_state.frame -> 'a

let sprintf = Printf.sprintf

(* Frama-C takes each byte of a wide literal's UTF-8 for a character. *)
let cells_of_units ~size units =
  if size > 1 && List.exists (fun unit -> Z.gt unit (Z.of_int 127)) units then
    raise (Unsupported "a wide string that is not ASCII");
  let add (cells, offset) unit =
    (Offsets.add offset { size; scalar = of_number (Number.of_z unit) } cells, offset + size)
  in
  fst (List.fold_left add (Offsets.empty, 0) units)

let codes text = List.map (fun c -> Z.of_int (Char.code c)) (List.of_seq (String.to_seq text))

let literal ~element units =
  let size = Object_type.size element in
  let length = Number.of_int (size * (List.length units + 1)) in
  let made =
    block ~name:"a string literal" ~element ~alignment:size Literal
      (Fixed (lazy (cells_of_units ~size units)))
      ~length
  in
  made.writable <- false;
  made

let string_literal text = literal ~element:Compat.char_type (codes text)

let rec is_constant typ =
  match Compat.shape typ with Array (element, _) -> is_constant element | _ -> Compat.is_const typ

let rec is_volatile (host, offset) =
  Object_type.is_volatile (Cil.typeOfLval (host, offset))
  || (offset != NoOffset && is_volatile (fst (Cil.removeOffsetLval (host, offset))))

(* The function assigns this volatile local, and nothing else can reach it, as with the counter of a delay loop. One
   that is only read is a harness's way to ask for any value. *)
let is_private_counter =
  let of_variable v =
    let uses kf =
      let is_assigned stmt = match stmt.skind with Instr (Set ((Var w, _), _, _)) -> w == v | _ -> false
      and is_lent e = match e.enode with AddrOf (Var w, _) | StartOf (Var w, _) -> w == v | _ -> false in
      List.exists is_assigned (Funcs.statements kf) && not (List.exists is_lent (Walk.expressions (Walk.body kf)))
    in
    Option.fold ~none:false ~some:uses (Kernel_function.find_defining_kf v)
  in
  function Var v, _ -> (not v.vglob) && of_variable v | Mem _, _ -> false

(* A flexible array, or a structure that ends in one. *)
let rec is_flexible typ =
  match Compat.shape typ with
  | Array _ -> Object_type.length typ = None
  | Comp { cfields = Some (_ :: _ as fields); _ } -> is_flexible (List.hd (List.rev fields)).ftype
  | _ -> false

let bit_field (_, offset) =
  match Cil.lastOffset offset with Field (field, _) -> snd (Object_type.member field) | _ -> None

(* A cast to a structure that holds the member leads back to the object around it. *)
let widened ~size pointer =
  let widen (test, region) =
    match region.bounds with
    | Some (first, limit) ->
      let past = Number.add pointer.number size in
      let covers = Number.both (Number.at_most pointer.number first) (Number.at_most limit past) in
      let leaves = Number.is_true (Number.both covers (Number.less (Number.sub limit first) size)) in
      (test, if leaves then { region with bounds = None } else region)
    | None -> (test, region)
  in
  { pointer with targets = List.map widen pointer.targets }

(* What cannot be compiled stops only the runs that reach it. *)
let guarded compile = try compile () with Unsupported _ as lack -> fun _ _ -> raise lack

let rec global (run : Run_state.t) v =
  let length = lazy (Number.of_int (Object_type.size v.vtype)) and name = v.vorig_name and element = v.vtype in
  let fixed origin cells =
    block ~name ~element ~alignment:(Compat.alignment element) origin (Fixed cells) ~length:(Lazy.force length)
  in
  let made =
    match v.vname with
    | _ when Object_type.is_function v.vtype -> block ~name ~element (Code v) Unset ~length:Number.zero
    | "__fc_errno" -> Libc_state.errno run
    | "__fc_stdin" | "__fc_stdout" | "__fc_stderr" ->
      let stream = Stream_state.standard run (String.sub name 5 (String.length name - 5)) in
      fixed Static (lazy (Offsets.singleton 0 { size = Object_type.size element; scalar = start stream }))
    | _ when Structure_compat.is_literal v -> fixed Literal (lazy (initial_cells run v))
    | _ when Place.in_libc v.vdecl && not (Object_type.is_volatile element) -> raise (Unsupported ("libc's " ^ name))
    | _ when run.settings.is_input v || not v.vdefined -> Given_inputs.variable run.inputs v
    | _ -> fixed Static (lazy (initial_cells run v))
  in
  made.writable <- not (is_constant v.vtype || made.origin = Literal);
  made

(* An initialiser is constant, so it is run apart, with no path and no fault of its own. *)
and initial_cells run v =
  match Exec_compat.initialiser (Globals.Vars.find v) with
  | None -> Offsets.empty
  | Some (Units units) -> cells_of_units ~size:(Object_type.stride v.vtype) units
  | Some (Values init) ->
    let apart = { (Run_state.create run.settings run.inputs ~fuel:max_int) with statics = run.statics } in
    let scratch =
      block ~name:v.vname ~element:v.vtype Static (Fixed (lazy Offsets.empty)) ~length:(Number.of_int max_int)
    in
    let nowhere = Run_state.frame apart (List.hd (Funcs.user_code ())) ~at:(Cil.mkEmptyStmt ()) [] in
    (try fill ~constant:true v.vtype init apart nowhere (start scratch) with Run_state.Ended -> ());
    if apart.gaps != [] then raise (Unsupported ("the initialiser of " ^ v.vorig_name));
    Offsets.of_seq (List.to_seq (Store.written (Run_state.store apart) scratch))

and variable v : block compiled =
  if v.vglob then (fun run _ ->
      if v.vname = "__fc_errno" then Run_state.note_gap run "errno";
      Run_state.static run (Variable v.vid) (fun () -> global run v))
  else fun _ frame ->
    match Hashtbl.find_opt frame.locals v.vid with
    | Some found -> found
    | None -> raise (Unsupported (v.vname ^ " is not in scope"))

(* C11 6.5.6p8: a subscript stays inside its own array. An address may lie just past it. *)
and steps ~text ~slack typ offset : (scalar -> scalar) compiled =
  match offset with
  | NoOffset -> fun _ _ pointer -> pointer
  | Field (field, rest) ->
    let bytes = Number.of_int (fst (Object_type.member field)) and rest = steps ~text ~slack field.ftype rest in
    fun run frame pointer -> rest run frame (shift pointer bytes)
  | Index (e, rest) ->
    let index = scalar e and stride = Number.of_int (Object_type.stride typ) and length = Object_type.length typ in
    let high = Option.map (if slack && rest == NoOffset then Fun.id else Z.pred) length in
    let rest = steps ~text ~slack (Object_type.target typ) rest in
    let checked run index high =
      Run_state.check run (Number.between ~low:Z.zero ~high index) ~alarm:Index_bound (fun () ->
          sprintf "%s is out of bounds: the index is %s, and the array has %s elements" (Lazy.force text)
            (Z.to_string (Number.low index))
            (Z.to_string (Option.get length)));
      Number.narrow ~low:Z.zero ~high index
    in
    fun run frame pointer ->
      let index = (index run frame).number in
      if high = None && not slack then
        Run_state.check run (Number.at_most Number.zero index) ~alarm:Index_bound (fun () ->
            Lazy.force text ^ " is out of bounds: the index is negative");
      rest run frame (shift pointer (Number.mul (Option.fold ~none:index ~some:(checked run index) high) stride))

and locate ~slack ((host, offset) as lval) : scalar compiled =
  let text = lazy (Code_text.quoted (Code_text.lval lval)) in
  let rest = steps ~text ~slack (Cil.typeOfLval (host, NoOffset)) offset in
  match host with
  | Var v ->
    let block = variable v in
    fun run frame -> rest run frame (start (block run frame))
  | Mem e when slack ->
    let pointer = scalar e in
    fun run frame -> rest run frame (pointer run frame)
  | Mem e ->
    let pointer = scalar e and target = Object_type.target (Cil.typeOf e) in
    let alignment = try Compat.alignment target with Cil.SizeOfError _ -> 1 and is_volatile = is_volatile lval in
    fun run frame ->
      let base = pointer run frame in
      Access.check_alignment run ~text base ~alignment;
      let found = rest run frame base in
      if found.targets == [] && not is_volatile then Access.in_valid_range run found else found

and address lval = guarded (fun () -> locate ~slack:true lval)

(* A pointer that is taken from a member or a row stays inside it, and one from a union's member inside the union. *)
and address_of lval : scalar compiled =
  let whole, last = Cil.removeOffsetLval lval in
  (* The part is located once, as an index in it may be volatile. *)
  let within part offset =
    let typ = Cil.typeOfLval part in
    (* A row must exist. One just past a whole variable is a common end mark, and any access to it is invalid. *)
    let first =
      match part with
      | Var _, Index (_, NoOffset) -> address part
      | _ when Layout.is_array typ ->
        address (Cil.addOffsetLval (Index (Cil.zero ~loc:Compat.unknown_loc, NoOffset)) part)
      | _ -> address part
    in
    let text = lazy (Code_text.quoted (Code_text.lval lval)) in
    let rest = steps ~text ~slack:true typ offset in
    let size = if is_flexible typ then None else Some (Number.of_int (Object_type.size typ)) in
    fun run frame ->
      let first = first run frame in
      Option.iter (fun size -> Access.check_bounds run ~text first ~size) size;
      bounded (rest run frame first) (Option.map (fun size -> (first.number, Number.add first.number size)) size)
  in
  match last with
  | Field (field, _) when field.fcomp.cstruct -> within lval NoOffset
  | Field _ -> within whole last
  | Index _ when match whole with Var _, NoOffset -> false | _ -> true -> within whole last
  | _ -> address lval

and load ?(may_be_unset = false) lval : t compiled =
  let typ = Cil.typeOfLval lval and text = lazy (Code_text.quoted (Code_text.lval lval)) in
  let shape = Object_type.of_typ typ and place = locate ~slack:false lval and bits = bit_field lval in
  let size = match bits with Some (first, width) -> (first + width + 7) / 8 | None -> Object_type.size typ in
  let is_volatile = is_volatile lval in
  let check_type = Effective_type.of_read ~text ~is_volatile lval
  and is_private = is_volatile && is_private_counter lval in
  let check run pointer =
    Access.check run ~text ~writing:false pointer ~size:(Number.of_int size);
    Option.iter (fun check -> check run pointer) check_type
  in
  let of_cell (run : Run_state.t) pointer = (Access.load run (Run_state.store run) pointer ~size).scalar in
  let meaning run found =
    Run_state.check run (Number.equal found.unset Number.zero) ~alarm:Initialisation (fun () ->
        Lazy.force text ^ " is read, and was never written");
    match (shape, bits) with
    | Integer { signed; _ }, Some (_, width) -> of_number (Number.wrap ~signed ~bits:width found.number)
    | Integer { is_bool = true; _ }, None ->
      let low = Z.zero and high = Z.one and number = (Access.read_as run shape found).number in
      Run_state.check run (Number.between ~low ~high number) ~alarm:Bool_value (fun () ->
          Lazy.force text ^ " is a _Bool that holds neither 0 nor 1");
      of_number (Number.narrow ~low ~high number)
    | Pointer, _ ->
      Access.note_freed run ~text found;
      Access.read_as run shape found
    | _ -> Access.read_as run shape found
  in
  fun run frame ->
    let pointer = place run frame in
    if is_private then Run_state.note_gap run "changes of a volatile local";
    if is_volatile && not (run.settings.is_sealed || is_private) then begin
      if not (is_register run pointer ~size) then check run pointer;
      if shape = Composite || shape = Pointer then raise (Unsupported "a volatile pointer or structure");
      if List.exists (fun (_, { block; _ }) -> block.origin <> Static) pointer.targets then
        Run_state.note_gap run ~where:(Number.nonzero (of_cell run pointer).unset) "a volatile that was never written";
      let range =
        match (shape, bits) with
        | Integer { signed; _ }, Some (_, bits) -> Some (Object_type.limits ~bits ~signed)
        | _ -> None
      in
      let is_named = match lval with Var v, offset -> v.vglob && Cil.isConstantOffset offset | Mem _, _ -> false in
      let is_settable = is_named && not (Compat.is_const typ) in
      Scalar
        (Run_state.input run ?range
           (Volatile { text = Code_text.lval lval; site = Stmts.loc frame.at; is_settable })
           typ)
    end
    else begin
      check run pointer;
      match (shape, bits) with
      | Composite, _ -> Aggregate (Access.load_cells run (Run_state.store run) pointer ~size)
      | _, Some bits -> Scalar (meaning run (Access.load_bits run (Run_state.store run) pointer bits))
      | _ when may_be_unset ->
        let found = of_cell run pointer in
        Run_state.note_gap run ~where:(Number.nonzero found.unset) "a copy of a byte that was never written";
        Scalar found
      | _ -> Scalar (meaning run (of_cell run pointer))
    end

and is_register run pointer ~size =
  pointer.targets == []
  && Valid_ranges.all () <> []
  &&
  let is_valid = Access.is_valid (Run_state.store run) ~writing:true pointer ~size:(Number.of_int size) in
  Run_state.check run is_valid ~alarm:Mem_access (fun () -> "this address lies in no valid range");
  true

and scalar e : scalar compiled =
  guarded @@ fun () ->
  let text = lazy (Code_text.quoted (Code_text.exp e)) and shape e = Object_type.of_typ (Cil.typeOf e) in
  let constant scalar _ _ = scalar in
  match (e.enode, Exec_compat.literal e) with
  | _, Some (element, units) ->
    let key : Run_state.static = Literal_at e.eid in
    fun run _ -> start (Run_state.static run key (fun () -> literal ~element units))
  | Const (CReal (x, _, _)), _ ->
    constant (of_number (Floats.to_bits ~size:(match shape e with Floating size -> size | _ -> 8) x))
  | Lval lval, _ ->
    let load = load lval in
    fun run frame -> to_scalar (load run frame)
  | (AddrOf lval | StartOf lval), _ when Object_type.is_function (Cil.typeOfLval lval) -> address lval
  | AddrOf lval, _ -> address_of lval
  | StartOf lval, _ -> address_of (Cil.addOffsetLval (Index (Cil.zero ~loc:e.eloc, NoOffset)) lval)
  | CastE (typ, inner), _ -> (
      let operand = scalar inner and from = shape inner in
      let target = Object_type.converted ~from typ in
      match Compat.shape (Object_type.target typ) with
      | Comp { cfields = Some _; _ } when from = Pointer && not (Layout.same typ (Cil.typeOf inner)) ->
        let size = Number.of_int (Object_type.stride typ) in
        fun run frame -> widened ~size (operand run frame)
      | _ -> fun run frame -> Operations.convert run ~text ~from target (operand run frame))
  | UnOp (op, a, _), _ ->
    let operand = scalar a and typ = shape a in
    fun run frame -> Operations.unary run ~text op typ (operand run frame)
  | BinOp (((LAnd | LOr) as op), a, b, _), _ ->
    let a = truth a and b = truth b in
    fun run frame ->
      let first = a run frame in
      let second goes_on = Option.value (Run_state.under run goes_on (fun () -> b run frame)) ~default:Number.zero in
      of_number
        (if op = LAnd then Number.both first (second first) else Number.either first (second (Number.not_ first)))
  | BinOp (op, a, b, _), _ ->
    let left = scalar a and right = scalar b and operate = binary ~text ~place:e.eid op (Cil.typeOf a) in
    fun run frame ->
      let a = left run frame in
      operate run a (right run frame)
  | _ -> (
      match Cil.constFoldToInt ~machdep:true e with
      | Some n -> constant (of_number (Number.of_z n))
      | None -> raise (Unsupported (Show.exp e)))

and binary ~text ~place op typ : Run_state.t -> scalar -> scalar -> scalar =
  let shape = Object_type.of_typ typ and stride = lazy (Number.of_int (Object_type.stride typ)) in
  let moved run pointer elements =
    let moved = shift pointer (Number.mul elements (Lazy.force stride)) in
    Access.note_outside run ~text moved;
    moved
  in
  match op with
  | PlusPI -> fun run a b -> moved run a b.number
  | MinusPI -> fun run a b -> moved run a (Number.sub Number.zero b.number)
  | MinusPP -> fun run a b -> of_number (Number.quot (Operations.distance run ~text a b) (Lazy.force stride))
  | (Lt | Gt | Le | Ge | Eq | Ne) when shape = Pointer ->
    fun run a b -> of_number (Operations.compare_pointers run ~text op a b)
  | (Lt | Gt | Le | Ge | Eq | Ne) when Object_type.is_integer typ ->
    fun run a b ->
      (match (a.number, b.number) with Const a, Const b -> run.on_comparison place (Z.sub a b) | _ -> ());
      of_number (Operations.compare op a.number b.number)
  | _ -> fun run a b -> of_number (Operations.binary run ~text op shape a.number b.number)

and truth e : Number.t compiled =
  guarded @@ fun () ->
  let value = scalar e and typ = Object_type.of_typ (Cil.typeOf e) in
  fun run frame -> Operations.is_true typ (value run frame)

and value e : t compiled =
  guarded @@ fun () ->
  match (e.enode, Object_type.of_typ (Cil.typeOf e)) with
  | Lval lval, Composite -> load lval
  | CastE (_, inner), Composite -> value inner
  | _ ->
    let value = scalar e in
    fun run frame -> Scalar (value run frame)

and put ~bits typ : Run_state.t -> scalar -> t -> unit =
  let size = if bits = None then Object_type.size typ else 0 and scramble = Padding.scramble ~initial:false typ in
  fun run pointer value ->
    match (value, bits) with
    | Scalar scalar, Some bits -> Access.store_bits run pointer bits scalar
    | Scalar scalar, None -> Access.store run pointer { size; scalar }
    | Aggregate cells, _ ->
      let copy (at, cell) = if at < size then Access.store run (shift pointer (Number.of_int at)) cell in
      List.iter copy cells;
      scramble run pointer

(* Writes the values of an initialiser, and nothing else. *)
and fill ~constant ?(offset = NoOffset) typ init : (scalar -> unit) compiled =
  match init with
  | SingleInit e ->
    let bits = bit_field (Mem e, offset) and folded = if constant then Cil.constFoldToInt ~machdep:true e else None in
    let put = put ~bits typ in
    let value =
      match folded with
      | Some n when Object_type.is_integer typ -> fun _ _ -> Scalar (of_number (Number.of_z n))
      | _ -> value e
    in
    fun run frame pointer -> put run pointer (value run frame)
  | CompoundInit (_, parts) ->
    let of_part (step, init) =
      let bytes =
        match step with
        | Field (field, NoOffset) -> fst (Object_type.member field)
        | Index (index, NoOffset) -> Z.to_int (Option.get (Cil.constFoldToInt index)) * Object_type.stride typ
        | _ -> raise (Unsupported "a nested designator")
      in
      (Number.of_int bytes, fill ~constant ~offset:(Cil.addOffset step offset) (Cil.typeOffset typ step) init)
    in
    let parts = List.rev (List.rev_map of_part parts) in
    fun run frame pointer ->
      Run_state.spend run (List.length parts);
      List.iter (fun (bytes, fill) -> fill run frame (shift pointer bytes)) parts

let place lval = guarded (fun () -> locate ~slack:false lval)

let has_frame =
  Basics.memoised Kernel_function.get_id @@ fun kf ->
  Funcs.has_assigns kf || List.exists Control_flow.has_loop_assigns (Funcs.statements kf)

let assign lval : (t -> unit) compiled =
  guarded @@ fun () ->
  let typ = Cil.typeOfLval lval and text = lazy (Code_text.quoted (Code_text.lval lval)) and bits = bit_field lval in
  let size = match bits with Some (first, width) -> (first + width + 7) / 8 | None -> Object_type.size typ in
  let place = locate ~slack:false lval and is_volatile = is_volatile lval in
  let put = put ~bits typ and check_type = Effective_type.of_write ~text ~is_volatile lval in
  fun run frame ->
    let pointer = place run frame in
    fun value ->
      (* A frame is checked by the values that it leaves, and those of a device tell nothing. *)
      if is_volatile && List.exists (fun (it : Run_state.frame) -> has_frame it.kf) run.stack then
        Run_state.note_gap run "a volatile write under an `assigns`";
      if not (is_volatile && is_register run pointer ~size) then begin
        Access.check run ~text ~writing:true pointer ~size:(Number.of_int size);
        put run pointer value;
        Option.iter (fun check -> check run pointer) check_type
      end

(* C11 6.2.6.1p5: a character type may copy any byte of an object. *)
let set lval e : unit compiled =
  guarded @@ fun () ->
  let assign = assign lval
  and is_byte typ = Object_type.is_integer typ && Object_type.size typ = 1 && not (Scalars.is_bool typ) in
  let value =
    match (e.enode, lval) with
    | Lval ((Mem _, NoOffset) as source), (Mem _, NoOffset) when is_byte (Cil.typeOf e) ->
      load ~may_be_unset:true source
    | _ -> value e
  in
  match (e.enode, Object_type.of_typ (Cil.typeOf e)) with
  | Lval source, Composite ->
    (* C11 6.5.16.1p3. *)
    let source = address source
    and target = address lval
    and size = Number.of_int (Object_type.size (Cil.typeOf e)) in
    let places run frame = (source run frame, target run frame) in
    let check run (a, b) =
      let overlap = Access.overlap (a, size) (b, size) in
      Run_state.check run
        (Number.implies overlap (Number.equal a.number b.number))
        ~alarm:(Other "overlap")
        (fun () -> sprintf "`%s` is assigned from a structure that overlaps it in part" (Code_text.lval lval))
    in
    fun run frame ->
      let value = value run frame in
      Option.iter (check run) (Run_state.quietly run (fun apart -> places apart frame));
      assign run frame value
  | _ ->
    fun run frame ->
      let value = value run frame in
      assign run frame value

let rec holds_only_integers typ =
  match Compat.shape typ with Array (element, _) -> holds_only_integers element | _ -> Object_type.is_integer typ

let declare v : unit compiled =
  let alignment = try Compat.alignment v.vtype with Cil.SizeOfError _ -> 1 in
  guarded @@ fun () ->
  let length = Number.of_int (Object_type.size v.vtype) in
  fun run frame ->
    let made =
      if run.Run_state.settings.draws_unwritten && Layout.is_array v.vtype && holds_only_integers v.vtype then
        Given_inputs.unwritten run.inputs v
      else block ~name:v.vorig_name ~element:v.vtype ~alignment Automatic Unset ~length
    in
    Hashtbl.replace frame.Run_state.locals v.vid made;
    Run_state.set_store run (Store.create (Run_state.store run) made)

let define v : (t -> unit) compiled =
  guarded @@ fun () ->
  let block = variable v and put = put ~bits:None v.vtype in
  let writable = v.vformal || v.vtemp || not (is_constant v.vtype) in
  fun run frame value ->
    let block = block run frame in
    block.writable <- writable;
    put run (start block) value

(* C11 6.7.9p21: what a list leaves out is zero. *)
let initialise v init : unit compiled =
  guarded @@ fun () ->
  match init with
  | SingleInit e ->
    let define = define v and value = value e in
    fun run frame -> define run frame (value run frame)
  | CompoundInit _ ->
    let size = Object_type.size v.vtype and fill = fill ~constant:false v.vtype init and define = define v in
    let zero at = (at, { size = min (size - at) (if size mod 4 = 0 then 4 else 1); scalar = null }) in
    let zeros = if size mod 4 = 0 then List.init (size / 4) (fun k -> zero (4 * k)) else List.init size zero in
    let scramble = Padding.scramble ~initial:true v.vtype in
    let reads_itself e = match e.enode with Lval _ -> List.memq v (Walk.variables (Walk.exp e)) | _ -> false in
    let values = Walk.all (List.map Walk.exp (Walk.initial_values init)) in
    let is_circular = List.exists reads_itself (Walk.evaluated values) in
    fun run frame ->
      if is_circular then Run_state.note_gap run "the order of an initialiser that reads its own object";
      Run_state.spend run (size / 4);
      define run frame (Aggregate zeros);
      scramble run (start (variable v run frame));
      fill run frame (start (variable v run frame))
