open Cil_types

type cell = { what : string; address : term; indices : logic_var list; range : predicate; is_bounded : bool }
type t = Cell of cell | Unknown of { what : string; reason : string }

let single what address = Cell { what; address; indices = []; range = Logic_const.ptrue; is_bounded = true }

let is_temporary = function
  | Var v, _ -> v.vtemp || Funcs.is_result v || Funcs.is_generated_variable v
  | Mem _, _ -> false

let of_lval verb lval =
  if is_temporary lval then [] else [ single (verb ^ " " ^ Show.lval lval) (Terms.address_of_lval lval) ]

let zero = Logic_const.tinteger 0
let one = Logic_const.tinteger 1

let pointee t =
  match t.term_type with Ctype typ -> ( match Compat.shape typ with Ptr cell -> Some cell | _ -> None) | _ -> None

let size typ =
  match Compat.shape typ with
  | Void | Fun _ -> None
  | _ -> ( try Some (Cil.bytesSizeOf typ) with Cil.SizeOfError _ -> None)

let rec is_string_literal t =
  match (Formula.bare t).term_node with
  | TConst (LStr _ | LWStr _) -> true
  | TBinOp (PlusPI, start, _) -> is_string_literal start
  | _ -> false

let holder address =
  let within typ index =
    match Terms.length typ with
    | Some n -> Terms.between zero index (Logic_const.tint (Z.pred n))
    | None -> Logic_const.ptrue
  in
  (* The address is [shift] cells after the lvalue. *)
  let rec inside typ offset shift =
    match (offset, Compat.shape typ) with
    | TIndex (index, TNoOffset), _ -> within typ (Terms.arithmetic PlusA index shift)
    | TIndex (index, rest), Array (cell, _) -> Logic_const.pand (within typ index, inside cell rest shift)
    | TField (field, rest), _ -> inside field.ftype rest shift
    | _ -> Terms.between zero shift zero
  in
  let rec locate t shift =
    match t.term_node with
    | TAddrOf (TVar { lv_origin = Some v; _ }, offset) -> Some (v, inside v.vtype offset shift)
    | TStartOf (TVar { lv_origin = Some v; _ }, offset) ->
      Some (v, inside v.vtype (Logic_const.addTermOffset (TIndex (zero, TNoOffset)) offset) shift)
    | TBinOp (PlusPI, start, index) -> locate start (Terms.arithmetic PlusA shift index)
    | TBinOp (MinusPI, start, index) -> locate start (Terms.arithmetic MinusA shift index)
    | _ -> (
        match Compat.cast_operand t with
        | Some inner when Option.bind (pointee inner) size = Option.bind (pointee t) size -> locate inner shift
        | _ -> None)
  in
  locate address zero

(* WP's typed memory cannot follow a cast, so the bytes that memcpy and its kin
   touch are counted in cells of the argument's own type. *)
let without_byte_cast address =
  match address.term_node with
  | TBinOp (PlusPI, start, ({ term_node = Trange (Some low, high); _ } as range))
    when Option.bind (pointee start) size = Some 1 && Formula.constant low = Some Z.zero -> (
      let original = Formula.bare start in
      match Option.bind (pointee original) size with
      | Some width when width > 0 ->
        let width = Logic_const.tinteger width in
        let last byte = Terms.arithmetic MinusA (Terms.arithmetic Div (Terms.arithmetic PlusA byte width) width) one in
        let high = if Formula.constant width = Some Z.one then high else Option.map last high in
        { address with term_node = TBinOp (PlusPI, original, { range with term_node = Trange (Some low, high) }) }
      | _ -> address)
  | _ -> address

(* Each range becomes an index, so that a formula always speaks of one cell. *)
let of_location what location =
  let indices = ref [] and bounds = ref [] and is_bounded = ref true in
  let plain typ = Logic_const.plain_or_set Fun.id typ in
  let index t =
    match t.term_node with
    | Trange (low, high) ->
      let v = Cil_const.make_logic_var_quant ("index" ^ string_of_int (List.length !indices)) Linteger in
      let i = Logic_const.tvar v in
      indices := v :: !indices;
      bounds := Terms.between (Option.value low ~default:i) i (Option.value high ~default:i) :: !bounds;
      if Option.is_none low || Option.is_none high then is_bounded := false;
      i
    | _ when Logic_const.is_set_type t.term_type -> raise Exit
    | _ -> t
  in
  let rec offset = function
    | TIndex (i, rest) -> TIndex (index i, offset rest)
    | TField (field, rest) -> TField (field, offset rest)
    | other -> other
  and lval (host, path) = ((match host with TMem a -> TMem (pointer (without_byte_cast a)) | _ -> host), offset path)
  and pointer t =
    match t.term_node with
    | _ when not (Logic_const.is_set_type t.term_type) -> t
    | TBinOp (PlusPI, start, i) ->
      let start = pointer start in
      Logic_const.term (TBinOp (PlusPI, start, index i)) start.term_type
    | TLval inner -> Logic_const.term (TLval (lval inner)) (plain t.term_type)
    | TStartOf inner -> Logic_const.term (TStartOf (lval inner)) (plain t.term_type)
    | TAddrOf inner -> Logic_const.term (TAddrOf (lval inner)) (plain t.term_type)
    | _ -> raise Exit
  in
  match (location.term_node, plain location.term_type) with
  | (TLval inner | TStartOf inner), Ctype typ ->
    let address = Terms.address (lval inner) typ in
    Cell { what; address; indices = !indices; range = Logic_const.pands !bounds; is_bounded = !is_bounded }
  | _ -> raise Exit

let rec members t = match t.term_node with Tunion all -> List.concat_map members all | Tempty_set -> [] | _ -> [ t ]

let is_parameter_or_result t =
  match t.term_node with
  | TLval (TResult _, _) -> true
  | TLval (TVar v, _) -> ( match v.lv_origin with Some v -> v.vformal | None -> true)
  | _ -> false

let at_call = function
  | BuiltinLabel (Old | Pre) -> Logic_const.here_label
  | BuiltinLabel Post -> raise Exit
  | label -> label

(* What a clause of the callee's behavior names, in the caller's terms. *)
let of_clause verb callee args behavior clause =
  let arguments = Terms.arguments callee args in
  let of_member t =
    let what =
      Printf.sprintf "calls %s, which %s %s" (Funcs.name callee) verb (Show.term { t with term_name = [] })
    in
    let assumes = Logic_const.pands (List.map Logic_const.pred_of_id_pred behavior.b_assumes) in
    try
      if Formula.mentions_result (Logic_const.pseparated [ t ]) then raise Exit;
      match of_location what (Terms.substitute_term ~label:at_call arguments t) with
      | Cell cell ->
        Cell { cell with range = Logic_const.pand (Terms.substitute ~label:at_call arguments assumes, cell.range) }
      | unknown -> unknown
    with Exit | Refusal.Refused _ -> Unknown { what; reason = "this form of location is not supported" }
  in
  List.map of_member (List.filter (fun t -> not (is_parameter_or_result t)) (members clause))

(* A frame that covers every call makes those of the other behaviors redundant. *)
let frame callee =
  let all = Frame.entries callee in
  let always b = b.b_assumes == [] && b.b_assigns != WritesAny in
  match List.find_opt always (Compat.written_spec callee).spec_behavior with
  | Some b -> List.filter (fun (entry : Frame.entry) -> entry.behavior.b_name = b.b_name) all
  | None -> all

let through_callee stmt ~known =
  match (stmt.skind, Calls.of_stmt stmt) with
  | Instr (Asm _), _ -> [ Unknown { what = "runs inline assembly"; reason = "its accesses are not known" } ]
  | _, Some { callee = Indirect pointer; _ } ->
    [
      Unknown
        {
          what = "calls through " ^ Show.exp pointer;
          reason = "the callee is not known: list the targets in a `calls` annotation";
        };
    ]
  | _, Some { callee = Direct f; args; _ } ->
    let callee = Globals.Functions.get f in
    if Funcs.is_user_code callee then []
    else if Funcs.has_assigns callee then known callee args
    else
      [
        Unknown
          { what = "calls " ^ f.vname; reason = f.vname ^ " has no body and no `assigns`, so it may access anything" };
      ]
  | _ -> []

let writes stmt =
  let own =
    match (stmt.skind, Calls.of_stmt stmt) with
    | Instr (Set (lval, _, _)), _ | _, Some { result = Some lval; _ } -> of_lval "writes" lval
    | Instr (Local_init (v, _, _)), _ -> of_lval "initialises" (Cil.var v)
    | _ -> []
  in
  let known callee args =
    List.concat_map
      (fun (entry : Frame.entry) -> of_clause "writes" callee args entry.behavior entry.location)
      (frame callee)
  in
  own @ through_callee stmt ~known

(* With no [\from], a callee may read all that it is handed, and the globals that its contract names. *)
let undeclared_reads callee args =
  let name = Funcs.name callee in
  let of_argument e =
    let e = Cil.stripCasts e in
    let what = Printf.sprintf "calls %s, which may read through %s" name (Show.exp e)
    and start = Logic_utils.expr_to_term e in
    let deep =
      [ Unknown { what; reason = "it holds pointers: say in `assigns ... \\from` what " ^ name ^ " reads" } ]
    in
    match Compat.shape (Cil.typeOf e) with
    | Ptr cell when Scalars.holds_pointer cell && not (Funcs.is_libc callee) -> deep
    | Ptr _ ->
      let v = Cil_const.make_logic_var_quant "index" Linteger in
      let address = Logic_const.term (TBinOp (PlusPI, start, Logic_const.tvar v)) start.term_type in
      [ Cell { what; address; indices = [ v ]; range = Logic_const.ptrue; is_bounded = false } ]
    | _ -> if Scalars.holds_pointer (Cil.typeOf e) then deep else []
  in
  let of_global v =
    single (Printf.sprintf "calls %s, which may read %s" name v.vname) (Terms.address_of_lval (Cil.var v))
  in
  List.concat_map of_argument args @ List.map of_global (Uses.of_contract callee).variables

let declared_reads callee args =
  let sources (entry : Frame.entry) =
    List.concat_map (of_clause "reads" callee args entry.behavior) (Option.value entry.sources ~default:[])
  in
  let all = frame callee and what = function Cell { what; _ } | Unknown { what; _ } -> what in
  let is_complete = all != [] && List.for_all (fun (entry : Frame.entry) -> Option.is_some entry.sources) all in
  Basics.unique_by what (List.concat_map sources all) @ if is_complete then [] else undeclared_reads callee args

let reads stmt =
  List.concat_map (of_lval "reads") (Basics.unique_by Show.lval (Stmts.loaded stmt))
  @ through_callee stmt ~known:declared_reads
