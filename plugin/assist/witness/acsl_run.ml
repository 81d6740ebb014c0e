open Cil_types
open Datum

type truth = Yes | No | Unknown

type env = {
  run : C_run.t;
  frame : C_run.frame;
  here : Heap_state.t;
  label : logic_label -> Heap_state.t;
  bound : (logic_var * Datum.t) list;
  result : Datum.t option;
  granting : bool;
  notes : (string Lazy.t * Datum.t) list ref option;
}

let known truth = if truth then Yes else No
let negation = function Yes -> No | No -> Yes | Unknown -> Unknown
let decided = function Yes -> true | No -> false | Unknown -> raise Unsupported
let attempt compute = try Some (compute ()) with Unsupported | Undefined _ | Z.Overflow -> None
let quiet env = { env with notes = None }
let note env name datum = Option.iter (fun notes -> notes := (name, datum) :: !notes) env.notes
let state_at env = function BuiltinLabel Here -> env.here | label -> env.label label
let at env label = { (quiet env) with here = state_at env label }
let comparison : relation -> binop = function Rlt -> Lt | Rle -> Le | Rgt -> Gt | Rge -> Ge | Req -> Eq | Rneq -> Ne

let rec c_type = function
  | Ctype typ -> typ
  | Ltype ({ lt_name = "set"; _ }, [ element ]) -> c_type element
  | _ -> raise Unsupported

let is_function v = match Compat.shape v.vtype with Fun _ -> true | _ -> false
let is_set t = match t.term_type with Ltype ({ lt_name = "set"; _ }, _) -> true | _ -> false
let rec range first last () = if Z.gt first last then Seq.Nil else Seq.Cons (first, range (Z.succ first) last)

let read env pointer typ ~width =
  let is_granted = env.granting && pointer.block.origin = Given && Z.sign pointer.offset >= 0 in
  if is_granted || Heap_state.is_valid env.here ~writing:false pointer ~bits:(Z.of_int width) then
    Heap_state.read env.here pointer typ ~width
  else raise Unsupported

let is_valid env ~writing (pointer, bits) =
  if env.granting then Given_inputs.grow ~writing pointer ~bits;
  Heap_state.is_valid env.here ~writing pointer ~bits

(* The number of characters before the first zero, if the block holds one. *)
let string_length env pointer =
  let rec from length =
    C_run.spend env.run 1;
    let next = shift pointer (Z.of_int (8 * length)) in
    if not (is_valid env ~writing:false (next, Z.of_int 8)) then None
    else if is_true (read env next Compat.char_type ~width:8) then from (length + 1)
    else Some length
  in
  from 0

let overlap (p, bits) (q, others) =
  p.block == q.block && Z.lt p.offset (Z.add q.offset others) && Z.lt q.offset (Z.add p.offset bits)

let rec value env t =
  C_run.spend env.run 1;
  let noted datum =
    note env (lazy (Show.term t)) datum;
    datum
  in
  match t.term_node with
  | TConst (Integer (n, _)) -> Int n
  | TConst (LReal real) -> Real (Acsl_numbers.of_literal real)
  | Tnull -> Pointer null
  | TLval (TVar { lv_origin = None; _ }, TNoOffset) -> lvalue env t
  | TLval _ -> noted (lvalue env t)
  | TAddrOf (TVar { lv_origin = Some f; _ }, TNoOffset) when is_function f -> Function f
  | TAddrOf lval | TStartOf lval -> Pointer (fst (the_place env lval))
  | TUnOp (op, a) -> Acsl_numbers.unary op (value env a)
  | TBinOp (LAnd, a, b) -> of_bool (is_true (value env a) && is_true (value env b))
  | TBinOp (LOr, a, b) -> of_bool (is_true (value env a) || is_true (value env b))
  | TBinOp (((PlusPI | MinusPI) as op), p, n) ->
    let pointer = to_pointer (value env p) in
    let bits = Z.mul (to_int (value env n)) (Z.of_int (stride (c_type p.term_type))) in
    Pointer (shift pointer (if op = PlusPI then bits else Z.neg bits))
  | TBinOp (MinusPP, a, b) ->
    let p = to_pointer (value env a) and q = to_pointer (value env b) in
    if p.block != q.block then raise Unsupported;
    Int (Z.div (Z.sub p.offset q.offset) (Z.of_int (stride (c_type a.term_type))))
  | TBinOp (op, a, b) ->
    let a = value env a in
    Acsl_numbers.binary op a (value env b)
  | Tat (inner, label) -> noted (value (at env label) inner)
  | Tlet (info, body) -> value (defining env info) body
  | Tbase_addr (_, p) -> Pointer (start (to_pointer (value env p)).block)
  | Toffset (_, p) -> Int (Z.div (to_pointer (value env p)).offset (Z.of_int 8))
  | Tblock_length (_, p) -> Int (Z.of_int ((to_pointer (value env p)).block.bits / 8))
  | Tapp (info, labels, args) -> noted (apply env info labels args)
  | _ -> (
      match (Compat.cast_operand t, Compat.term_conditional t) with
      | Some operand, _ -> Acsl_numbers.coerce t.term_type (value env operand)
      | _, Some (test, yes, no) -> value env (if decided (truth env test) then yes else no)
      | None, None -> Acsl_numbers.constant t)

and lvalue env t =
  let typ () = c_type t.term_type in
  let part whole path ~of_type =
    match (whole, path) with
    | _, TNoOffset -> whole
    | Aggregate cells, _ ->
      let background = Fixed (lazy (Offsets.of_seq (List.to_seq cells))) and bits = Cil.bitsSizeOf (of_type ()) in
      let copy = start (block ~name:"" ~element:(of_type ()) Static background ~bits) in
      let pointer, width = single (members env copy (of_type ()) path) in
      read env pointer (typ ()) ~width:(Z.to_int width)
    | _ -> raise Unsupported
  in
  match t.term_node with
  | TLval (TResult typ, path) ->
    part (match env.result with Some result -> result | None -> raise Unsupported) path ~of_type:(fun () -> typ)
  | TLval (TVar ({ lv_origin = None; _ } as v), path) ->
    part (logic_variable env v) path ~of_type:(fun () -> c_type v.lv_type)
  | TLval lval ->
    let pointer, width = the_place env lval in
    read env pointer (typ ()) ~width:(Z.to_int width)
  | _ -> raise Unsupported

and logic_variable env v =
  match List.find_opt (fun (bound, _) -> bound.lv_id = v.lv_id) env.bound with
  | Some (_, datum) -> datum
  | None -> (
      match List.find_opt (fun info -> info.l_var_info == v) (Logic_env.find_all_logic_functions v.lv_name) with
      | Some info -> apply env info [] []
      | None -> raise Unsupported)

and single = function [ place ] -> place | _ -> raise Unsupported
and the_place env lval = single (places env lval)

and defining env info =
  let datum =
    match info.l_body with
    | LBterm t when info.l_profile = [] -> value env t
    | LBpred p when info.l_profile = [] -> of_bool (decided (truth env p))
    | _ -> raise Unsupported
  in
  { env with bound = (info.l_var_info, datum) :: env.bound }

and inside env info labels args =
  C_run.spend env.run 4;
  let states = List.combine info.l_labels (List.map (state_at env) labels) in
  let label wanted =
    match List.find_opt (fun (formal, _) -> Cil_datatype.Logic_label.equal formal wanted) states with
    | Some (_, state) -> state
    | None -> env.label wanted
  in
  let here = match states with [ (_, state) ] -> state | _ -> env.here in
  { (quiet env) with here; label; bound = List.combine info.l_profile (List.map (value env) args) @ env.bound }

and apply env info labels args =
  match (info.l_body, info.l_var_info.lv_name, args) with
  | _, _, [] when List.exists (fun (v, _) -> v == info.l_var_info) env.bound -> logic_variable env info.l_var_info
  | LBterm body, _, _ -> value (inside env info labels args) body
  | _, "strlen", [ s ] when Acsl_numbers.is_of_libc info -> (
      match string_length (inside env info labels args) (to_pointer (value (quiet env) s)) with
      | Some length -> Int (Z.of_int length)
      | None -> raise Unsupported)
  | _, name, _ -> Acsl_numbers.builtin name (List.map (value env) args)

(* The integers of a term that may be a set, as intervals. *)
and intervals env t =
  match t.term_node with
  | Trange (Some first, Some last) ->
    let first = to_int (value env first) in
    List.filter (fun (first, last) -> Z.leq first last) [ (first, to_int (value env last)) ]
  | Tunion parts -> List.concat_map (intervals env) parts
  | Tempty_set -> []
  | _ -> (
      match Compat.cast_operand t with
      | Some operand when is_set t -> intervals env operand
      | _ ->
        let n = to_int (value env t) in
        [ (n, n) ])

and run_of pointer ~size (first, last) =
  (shift pointer (Z.mul first (Z.of_int size)), Z.mul (Z.succ (Z.sub last first)) (Z.of_int size))

and elements env ~size (pointer, bits) =
  let count = Z.to_int (Z.div bits (Z.of_int size)) in
  C_run.spend env.run count;
  List.init count (fun k -> shift pointer (Z.of_int (k * size)))

(* The memory that a pointer, or a set of them, points to. *)
and spans env t =
  let size () = stride (c_type t.term_type) in
  match (t.term_node, Compat.cast_operand t) with
  | _ when not (is_set t) -> [ (to_pointer (value env t), Z.of_int (size ())) ]
  | Tempty_set, _ -> []
  | Tunion parts, _ -> List.concat_map (spans env) parts
  | TBinOp (PlusPI, base, indices), _ ->
    let size = size () in
    let bases = List.concat_map (elements env ~size) (spans env base) in
    List.concat_map (fun base -> List.map (run_of base ~size) (intervals env indices)) bases
  | TAddrOf lval, _ -> places env lval
  | TStartOf lval, _ -> List.map (fun (pointer, _) -> (pointer, Z.of_int (size ()))) (places env lval)
  | Tat (inner, label), _ -> spans (at env label) inner
  | TLval lval, _ ->
    let typ = c_type t.term_type in
    let width = Cil.bitsSizeOf typ in
    List.concat_map (elements env ~size:width) (places env lval)
    |> List.map (fun cell -> (to_pointer (read env cell typ ~width), Z.of_int (size ())))
  | _, Some operand when stride (c_type operand.term_type) = size () -> spans env operand
  | _ -> raise Unsupported

and members env pointer typ path =
  match (path, Compat.shape typ) with
  | TNoOffset, _ -> [ (pointer, Z.of_int (Cil.bitsSizeOf typ)) ]
  | TField (field, rest), _ ->
    let offset, width = Cil.fieldBitsOffset field in
    let pointer = shift pointer (Z.of_int offset) in
    if rest = TNoOffset then [ (pointer, Z.of_int width) ] else members env pointer field.ftype rest
  | TIndex (index, rest), Array (element, _) ->
    below env (List.map (run_of pointer ~size:(stride typ)) (intervals env index)) element rest
  | _ -> raise Unsupported

and below env spans typ = function
  | TNoOffset -> spans
  | path ->
    List.concat_map (elements env ~size:(Cil.bitsSizeOf typ)) spans
    |> List.concat_map (fun pointer -> members env pointer typ path)

and places env (host, path) =
  match host with
  | TVar { lv_origin = Some v; _ } when v.vglob || Hashtbl.mem env.frame v.vid ->
    members env (start (C_run.variable env.run env.frame v)) v.vtype path
  | TMem t -> (
      match Compat.shape (c_type t.term_type) with
      | Ptr typ -> below env (spans env t) typ path
      | _ -> raise Unsupported)
  | _ -> raise Unsupported

and locations env t =
  match (t.term_node, Compat.cast_operand t) with
  | (TLval (TResult _, _) | Tempty_set), _ -> []
  | TLval (TVar { lv_origin = Some v; _ }, _), _ when not (v.vglob || Hashtbl.mem env.frame v.vid) -> []
  | (TLval lval | TStartOf lval), _ -> places env lval
  | Tunion parts, _ -> List.concat_map (locations env) parts
  | Tat (inner, label), _ -> locations (at env label) inner
  | _, Some operand -> locations env operand
  | _ -> raise Unsupported

and choices env variables hypotheses =
  let evaluate env t = attempt (fun () -> to_int (value (quiet env) t)) in
  let all_known = ref true in
  let rec from env = function
    | [] -> Seq.return env
    | v :: rest ->
      let first, last, is_whole = Quantifier_ranges.find ~evaluate:(evaluate env) ~free:(v :: rest) hypotheses v in
      if not is_whole then all_known := false;
      Seq.flat_map (fun n -> from { env with bound = (v, Int n) :: env.bound } rest) (range first last)
  in
  (from env variables, all_known)

(* [decisive] is the truth of an instance that settles the whole. *)
and quantified env variables body ~hypotheses ~decisive =
  let instances, all_known = choices env variables hypotheses in
  let earlier = Option.fold ~none:[] ~some:( ! ) env.notes in
  let rec search rest ~so_far =
    match rest () with
    | Seq.Nil -> if !all_known then so_far else Unknown
    | Seq.Cons (instance, rest) ->
      List.iter (fun v -> note env (lazy v.lv_name) (logic_variable instance v)) variables;
      let found = truth instance body in
      if found = decisive then found
      else (
        Option.iter (fun notes -> notes := earlier) env.notes;
        search rest ~so_far:(if found = Unknown then Unknown else so_far))
  in
  search instances ~so_far:(negation decisive)

and both env a b = match truth env a with No -> No | Yes -> b () | Unknown -> if b () = No then No else Unknown

and truth env p =
  C_run.spend env.run 1;
  try exact_truth env p with Unsupported | Undefined _ | Z.Overflow when env.run.fuel >= 0 -> Unknown

and exact_truth env p =
  let refuted p () = negation (truth env p) in
  let all label t holds = known (List.for_all (holds { env with here = state_at env label }) (spans env t)) in
  match p.pred_content with
  | Ptrue -> Yes
  | Pfalse -> No
  | Pnot a -> refuted a ()
  | Pand (a, b) -> both env a (fun () -> truth env b)
  | Por (a, b) -> negation (both env { p with pred_content = Pnot a } (refuted b))
  | Pimplies (a, b) -> negation (both env a (refuted b))
  | Piff (a, b) -> known (decided (truth env a) = decided (truth env b))
  | Pxor (a, b) -> known (decided (truth env a) <> decided (truth env b))
  | Prel (relation, left, right) ->
    let a = value env left in
    let b = value env right in
    (match (a, b) with
     | Int a, Int b -> env.run.on_comparison (-Hashtbl.hash (Compat.offset_of_loc p.pred_loc, relation)) (Z.sub a b)
     | _ -> ());
    known (is_true (Acsl_numbers.binary (comparison relation) a b))
  | Plet (info, body) -> truth (defining env info) body
  | Pat (inner, label) -> truth (at env label) inner
  | Pforall (variables, body) ->
    quantified env variables body ~hypotheses:(Quantifier_ranges.premises body) ~decisive:No
  | Pexists (variables, body) -> quantified env variables body ~hypotheses:(Formula.conjuncts body) ~decisive:Yes
  | Pvalid (label, t) -> all label t (is_valid ~writing:true)
  | Pvalid_read (label, t) -> all label t (is_valid ~writing:false)
  | Pinitialized (label, t) ->
    all label t (fun env (pointer, bits) ->
        if not (is_valid env ~writing:false (pointer, bits)) then raise Unsupported;
        match pointer.block.background with
        | Indeterminate ->
          (* Padding is indeterminate too. *)
          let cells = Heap_state.cells env.here pointer ~width:(Z.to_int bits) in
          let missing = List.filter (fun (_, cell) -> Option.is_none cell.value) cells in
          let is_scalar =
            match Compat.shape (c_type t.term_type) with Ptr typ -> integer_kind typ <> None | _ -> false
          in
          missing = [] || not (is_scalar || List.length missing = List.length cells || raise Unsupported)
        | _ -> true)
  | Pseparated sets ->
    let rec apart = function
      | [] -> true
      | first :: rest -> List.for_all (fun a -> not (List.exists (overlap a) (List.concat rest))) first && apart rest
    in
    known (apart (List.map (fun t -> List.filter (fun (p, _) -> not (is_null p)) (spans env t)) sets))
  | Papp (info, labels, args) -> application env info labels args
  | _ -> (
      match Compat.predicate_conditional p with
      | Some (test, yes, no) -> truth env (if decided (truth env test) then yes else no)
      | None -> Unknown)

and application env info labels args =
  match (info.l_var_info.lv_name, info.l_body, args) with
  | (("valid_read_string" | "valid_string") as name), _, [ s ] when Acsl_numbers.is_of_libc info -> (
      let there = inside env info labels args and pointer = to_pointer (value (quiet env) s) in
      match string_length there pointer with
      | Some length -> known (is_valid there ~writing:(name = "valid_string") (pointer, Z.of_int (8 * (length + 1))))
      | None -> No)
  | _, LBpred body, _ when not (List.exists (fun (v, _) -> v == info.l_var_info) env.bound) ->
    truth (inside env info labels args) body
  | _ -> known (is_true (apply env info labels args))

let instances env variables body = fst (choices env variables (Quantifier_ranges.premises body))
