open Cil_types
open Acsl_numbers

type env = {
  run : Run_state.t;
  frame : Run_state.frame;
  here : Store.t;
  is_earlier : bool;
  label : logic_label -> Store.t;
  bound : (logic_var * Acsl_numbers.t) list;
  result : Datum.t option;
  granting : Number.t;
  known : Number.t ref;
  notes : (string Lazy.t * Acsl_numbers.t) list ref option;
  decide : env -> predicate -> Number.t;
  depth : int;
}

type span = Datum.scalar * Number.t

let unknown () = raise (Datum.Unsupported "a term")

let needs env test =
  if Number.is_false test then unknown ();
  env.known := Number.both !(env.known) test

let quiet env = { env with notes = None }
let note env name value = Option.iter (fun notes -> notes := (name, value) :: !notes) env.notes
let state_at env = function BuiltinLabel Here -> env.here | label -> env.label label
let at env label = { (quiet env) with here = state_at env label }

(* In ACSL 2.4.3, [\at(e, Here)] leaves the [\at] around it. That is not followed. *)
let under env = function
  | BuiltinLabel Here -> if env.is_earlier then unknown () else quiet env
  | label -> { (at env label) with is_earlier = true }

let rec c_type = function
  | Ctype typ -> typ
  | Ltype ({ lt_name = "set"; _ }, [ element ]) -> c_type element
  | _ -> unknown ()

let is_set t = match t.term_type with Ltype ({ lt_name = "set"; _ }, _) -> true | _ -> false
let stride t = Object_type.stride (c_type t.term_type)
let is_in_scope env v = v.vglob || Hashtbl.mem env.frame.locals v.vid

let is_given (pointer : Datum.scalar) =
  Number.any
    (List.map
       (fun (test, ({ block; _ } : Datum.region)) -> Number.both test (Number.of_bool (block.origin = Given)))
       pointer.targets)

(* A run knows nothing of the inside of a stream. *)
let needs_plain env (pointer : Datum.scalar) =
  let check (test, ({ block; _ } : Datum.region)) = if block.origin = Opaque then needs env (Number.not_ test) in
  List.iter check pointer.targets

let is_valid env ~writing ((pointer : Datum.scalar), size) =
  needs_plain env pointer;
  let is_empty = Number.at_most size Number.zero in
  let grow (test, ({ block; _ } : Datum.region)) =
    let limit =
      Number.choose
        (Number.all [ env.granting; test; Number.not_ is_empty ])
        (Number.add pointer.number size) Number.zero
    in
    if block.origin = Given then Given_inputs.grow env.run.inputs block ~writing ~limit
  in
  if not (Number.is_false env.granting) then List.iter grow pointer.targets;
  let holds = Number.either is_empty (Access.is_valid env.here ~writing pointer ~size) in
  (* ACSL calls the neighbours of a member valid, though C's pointer may not reach them. A run does not follow it. *)
  needs env (Number.any [ is_empty; Number.not_ holds; Access.is_in_member pointer ~size ]);
  if env.run.settings.is_elastic then needs env (Number.implies (is_given pointer) holds);
  holds

(* While a precondition is being met, it may read a cell before it has called it valid. *)
let read env (pointer : Datum.scalar) typ ~bits =
  let size = match bits with Some (first, width) -> (first + width + 7) / 8 | None -> Object_type.size typ in
  let granted = Number.all [ env.granting; is_given pointer; Number.at_most Number.zero pointer.number ] in
  if Object_type.is_volatile typ then unknown ();
  needs env (Number.either granted (Access.is_valid env.here ~writing:false pointer ~size:(Number.of_int size)));
  needs env (Access.is_in_member pointer ~size:(Number.of_int size));
  let meant (scalar : Datum.scalar) =
    needs env (Number.equal scalar.unset Number.zero);
    scalar
  in
  match (Object_type.of_typ typ, bits) with
  | Composite, _ -> Composite (Access.load_cells env.run env.here pointer ~size)
  | Integer { signed; _ }, Some ((_, width) as bits) ->
    Int (Number.wrap ~signed ~bits:width (meant (Access.load_bits env.run env.here pointer bits)).number)
  | shape, _ ->
    of_datum typ (Scalar (Access.read_as env.run shape (meant (Access.load env.run env.here pointer ~size).scalar)))

(* The part of [known] that a branch adds counts only where the branch is taken. *)
let provided env test compute =
  let inner = { env with known = ref Number.one; granting = Number.both env.granting test } in
  let result = compute inner in
  needs env (Number.implies test !(inner.known));
  result

let string_length env pointer =
  let rec from count ~going ~ends ~length =
    Run_state.spend env.run 1;
    let next = Datum.shift pointer (Number.of_int count) in
    let going = Number.both going (Access.is_in_member next) in
    let going =
      Number.both going
        (provided env going (fun env -> is_valid env ~writing:false (next, Number.one)))
    in
    if Number.is_false going then (ends, length)
    else
      let byte = (Access.load env.run env.here next ~size:1).scalar in
      needs env (Number.implies going (Number.equal byte.unset Number.zero));
      let is_end = Number.equal (Number.wrap ~signed:false ~bits:8 byte.number) Number.zero in
      let stops = Number.both going is_end in
      from (count + 1)
        ~going:(Number.both going (Number.not_ is_end))
        ~ends:(Number.either ends stops)
        ~length:(Number.choose stops (Number.of_int count) length)
  in
  from 0 ~going:Number.one ~ends:Number.zero ~length:Number.zero

let bit_field path =
  match Logic_const.lastTermOffset path with TField (field, _) -> snd (Object_type.member field) | _ -> None

let names_no_bit_field t = match t.term_node with TLval (_, path) -> bit_field path = None | _ -> false
let single = function [ (pointer, _) ] -> pointer | _ -> unknown ()

let run_of pointer ~size (first, last) =
  let size = Number.of_int size in
  (Datum.shift pointer (Number.mul first size), Number.mul (Number.add (Number.sub last first) Number.one) size)

(* Each element, as a span that is empty where the element lies past the end. *)
let elements env ~size (pointer, bytes) =
  let most = if Option.is_some (Number.constant bytes) then 1 lsl 16 else 16 and size = max 1 size in
  let count = Z.to_int (Z.max Z.zero (Z.min (Z.of_int most) (Z.div (Number.high bytes) (Z.of_int size)))) in
  needs env (Number.at_most bytes (Number.of_int (count * size)));
  Run_state.spend env.run count;
  List.init count (fun k ->
      (Datum.shift pointer (Number.of_int (k * size)), Number.less (Number.of_int (k * size)) bytes))

let only_if test = List.map (fun (pointer, bytes) -> (pointer, Number.choose test bytes Number.zero))

let rec value env t =
  Run_state.spend env.run 1;
  let noted value =
    note env (lazy (Show.term t)) value;
    value
  and truth t env = Int (is_true (value env t))
  and constant n _ = Int n in
  match t.term_node with
  | _ when is_set t -> unknown ()
  | TConst (Integer (n, _)) -> Int (Number.of_z n)
  | TConst (LReal real) -> of_literal real
  | Tnull -> Pointer Datum.null
  | TLval (TVar { lv_origin = None; _ }, TNoOffset) -> lvalue env t
  | TLval _ -> noted (lvalue env t)
  | TAddrOf (TVar { lv_origin = Some f; _ }, TNoOffset) when Object_type.is_function f.vtype ->
    Pointer (Datum.start (C_run.variable f env.run env.frame))
  | TAddrOf lval | TStartOf lval -> Pointer (in_member env lval (single (places env lval)))
  | TUnOp (op, a) -> unary op (value env a)
  | TBinOp (LAnd, a, b) -> conditional env (is_true (value env a)) (truth b) (constant Number.zero)
  | TBinOp (LOr, a, b) -> conditional env (is_true (value env a)) (constant Number.one) (truth b)
  | TBinOp (((PlusPI | MinusPI) as op), p, n) ->
    let pointer = to_pointer (value env p) in
    Pointer
      (Datum.shift pointer
         (Number.mul (to_int (value env n)) (Number.of_int (if op = PlusPI then stride p else -stride p))))
  | TBinOp (MinusPP, a, b) ->
    let p = to_pointer (value env a) and q = to_pointer (value env b) in
    needs env (Datum.in_one_block p q);
    Int (Number.quot (Number.sub p.number q.number) (Number.of_int (stride a)))
  | TBinOp (op, a, b) ->
    let a = value env a in
    binary ~needs:(needs env) op a (value env b)
  | Tat (inner, label) -> noted (value (under env label) inner)
  | Tlet (info, body) -> value (defining env info) body
  | Tbase_addr (_, p) -> Pointer { (pointing env p) with number = Number.zero }
  | Toffset (_, p) -> Int (pointing env p).number
  | Tblock_length (_, p) ->
    let add rest (test, ({ block; _ } : Datum.region)) = Number.choose test block.length rest in
    Int (List.fold_left add Number.zero (pointing env p).targets)
  | Tapp (info, labels, args) -> noted (apply env info labels args)
  | _ -> (
      match (Compat.cast_operand t, Compat.term_conditional t) with
      | Some operand, _ -> coerce t.term_type (value env operand)
      | _, Some (test, yes, no) ->
        conditional env (env.decide env test) (fun env -> value env yes) (fun env -> value env no)
      | None, None -> Acsl_numbers.constant t)

(* As in C, a pointer that is taken from an array in a structure stays inside it. *)
and in_member env (host, path) pointer =
  let array = match Logic_utils.remove_term_offset path with whole, TIndex _ -> whole | _ -> path in
  match Logic_const.lastTermOffset array with
  | TField (field, _) when field.fcomp.cstruct && Object_type.length field.ftype <> None ->
    let first = (single (places (quiet env) (host, array))).Datum.number in
    Datum.bounded pointer (Some (first, Number.add first (Number.of_int (Object_type.size field.ftype))))
  | _ -> pointer

and pointing env t : Datum.scalar =
  let pointer = to_pointer (value env t) in
  needs env (Datum.has_target pointer);
  needs_plain env pointer;
  pointer

and conditional env test yes no =
  if Number.is_true test then yes env
  else if Number.is_false test then no env
  else
    let attempt test compute = try Some (provided env test compute) with Datum.Unsupported _ -> None in
    (* A recursive definition is unfolded only so far where unknowns decide it. *)
    if env.depth > 10 then unknown ();
    match (attempt test yes, attempt (Number.not_ test) no) with
    | Some a, Some b -> choose test a b
    | Some a, None ->
      needs env test;
      a
    | None, Some b ->
      needs env (Number.not_ test);
      b
    | None, None -> unknown ()

and lvalue env t =
  let part whole path ~of_type =
    match (whole, path) with
    | _, TNoOffset -> whole
    | Composite cells, _ ->
      let element = of_type () and background = Datum.Fixed (lazy (Datum.Offsets.of_seq (List.to_seq cells))) in
      let copy = Datum.block ~name:"" ~element Static background ~length:(Number.of_int (Object_type.size element)) in
      read env (single (members env (Datum.start copy) element path)) (c_type t.term_type) ~bits:(bit_field path)
    | _ -> unknown ()
  in
  match (t.term_node, env.result) with
  | TLval (TResult typ, path), Some result -> part (of_datum typ result) path ~of_type:(fun () -> typ)
  | TLval (TVar ({ lv_origin = None; _ } as v), path), _ ->
    part (logic_variable env v) path ~of_type:(fun () -> c_type v.lv_type)
  | TLval lval, _ -> read env (single (places env lval)) (c_type t.term_type) ~bits:(bit_field (snd lval))
  | _ -> unknown ()

and logic_variable env v =
  match List.find_opt (fun (bound, _) -> bound.lv_id = v.lv_id) env.bound with
  | Some (_, value) -> value
  | None -> (
      match List.find_opt (fun info -> info.l_var_info == v) (Logic_env.find_all_logic_functions v.lv_name) with
      | Some info when info.l_labels = [] -> apply env info [] []
      | _ -> unknown ())

and defining env info =
  let defined =
    match info.l_body with
    | LBterm t when info.l_profile = [] -> value env t
    | LBpred p when info.l_profile = [] -> Int (env.decide env p)
    | _ -> unknown ()
  in
  { env with bound = (info.l_var_info, defined) :: env.bound }

and inside env info labels args =
  Run_state.spend env.run 4;
  if env.depth > 2000 || List.compare_lengths info.l_labels labels <> 0 then unknown ();
  let states = List.combine info.l_labels (List.map (state_at env) labels) in
  let label wanted =
    match List.find_opt (fun (formal, _) -> Cil_datatype.Logic_label.equal formal wanted) states with
    | Some (_, state) -> state
    | None -> env.label wanted
  in
  let here = match states with [ (_, state) ] -> state | _ -> env.here in
  (* A recursive use must not see the variables that an outer use has bound. *)
  let outer = if info.l_var_info.lv_kind = LVGlobal then [] else env.bound in
  let bound = List.combine info.l_profile (List.map (value env) args) @ outer in
  { (quiet env) with here; is_earlier = env.is_earlier && states == []; label; bound; depth = env.depth + 1 }

and apply env info labels args =
  match (info.l_body, info.l_var_info.lv_name, args) with
  | _, _, [] when List.exists (fun (v, _) -> v == info.l_var_info) env.bound -> logic_variable env info.l_var_info
  | LBterm body, _, _ -> value (inside env info labels args) body
  | _, "strlen", [ s ] when is_of_libc info ->
    let ends, length = string_length (inside env info labels args) (to_pointer (value (quiet env) s)) in
    needs env ends;
    Int length
  | _, name, [ first; last; { term_node = Tlambda ([ v ], body); _ } ] when name.[0] = '\\' ->
    fold env name first last v body
  | _, name, _ -> builtin name (List.map (value env) args)

(* ACSL 2.6.7: [\sum] and its kin, over integers. *)
and fold env name first last v body =
  let first = to_int (value env first) and last = to_int (value env last) in
  let least = Number.low first and most = Number.high last in
  let most = Z.min most (Z.add least (Z.of_int (if Number.constant last = None then 40 else 65536))) in
  needs env (Number.at_most last (Number.of_z most));
  let rec terms k =
    if Z.gt k most then []
    else
      let index = Number.of_z k in
      let is_in = Number.both (Number.at_most first index) (Number.at_most index last) in
      let env = { (quiet env) with bound = (v, Int index) :: env.bound } in
      let term = conditional env is_in (fun env -> value env body) (fun _ -> Int Number.zero) in
      (is_in, to_int term) :: terms (Z.succ k)
  in
  let over start combine =
    Int (List.fold_left (fun sum (is_in, n) -> Number.choose is_in (combine sum n) sum) start (terms least))
  in
  match name with
  | "\\sum" -> over Number.zero Number.add
  | "\\numof" -> over Number.zero (fun count n -> Number.add count (Number.nonzero n))
  | "\\product" -> over Number.one (fun a b -> to_int (binary ~needs:(needs env) Mult (Int a) (Int b)))
  | _ -> unknown ()

(* The integers of a term that may be a set, as intervals. *)
and intervals env t =
  match (t.term_node, Compat.cast_operand t) with
  | Trange (Some first, Some last), _ ->
    let first = to_int (value env first) in
    [ (first, to_int (value env last)) ]
  | Tunion parts, _ -> List.concat_map (intervals env) parts
  | Tempty_set, _ -> []
  | _, Some operand when is_set t -> intervals env operand
  | _ ->
    let n = to_int (value env t) in
    [ (n, n) ]

and each_element env ~size spans expand =
  List.concat_map (elements env ~size) spans
  |> List.concat_map (fun (pointer, is_there) ->
      only_if is_there (provided env is_there (fun env -> expand env pointer)))

and spans env t : span list =
  let one pointer = [ (pointer, Number.of_int (stride t)) ] in
  match (t.term_node, Compat.cast_operand t) with
  | _ when not (is_set t) -> one (to_pointer (value env t))
  | Tempty_set, _ -> []
  | Tunion parts, _ -> List.concat_map (spans env) parts
  | TBinOp (PlusPI, base, indices), _ ->
    let size = stride t in
    each_element env ~size (spans env base) (fun env base -> List.map (run_of base ~size) (intervals env indices))
  | TAddrOf lval, _ -> places env lval
  | TStartOf lval, _ -> List.concat_map (fun (pointer, _) -> one pointer) (places env lval)
  | Tat (inner, label), _ -> spans (under env label) inner
  | TLval lval, _ ->
    let typ = c_type t.term_type in
    each_element env ~size:(Object_type.size typ) (places env lval) (fun env cell ->
        one (to_pointer (read env cell typ ~bits:None)))
  | _, Some operand when stride operand = stride t -> spans env operand
  | _ -> unknown ()

and members env pointer typ path : span list =
  match (path, Compat.shape typ) with
  | TNoOffset, _ -> [ (pointer, Number.of_int (Object_type.size typ)) ]
  | TField (field, rest), _ -> (
      let offset, bits = Object_type.member field in
      let pointer = Datum.shift pointer (Number.of_int offset) in
      match bits with
      | Some (first, width) -> [ (pointer, Number.of_int ((first + width + 7) / 8)) ]
      | None -> members env pointer field.ftype rest)
  | TIndex (index, rest), Array (element, _) ->
    below env (List.map (run_of pointer ~size:(Object_type.stride typ)) (intervals env index)) element rest
  | _ -> unknown ()

and below env spans typ = function
  | TNoOffset -> spans
  | path -> each_element env ~size:(Object_type.size typ) spans (fun env pointer -> members env pointer typ path)

and places env (host, path) =
  match host with
  | TVar { lv_origin = Some v; _ } when is_in_scope env v ->
    members env (Datum.start (C_run.variable v env.run env.frame)) v.vtype path
  | TMem t -> (
      match Compat.shape (c_type t.term_type) with Ptr typ -> below env (spans env t) typ path | _ -> unknown ())
  | _ -> unknown ()

let rec locations env t =
  match (t.term_node, Compat.cast_operand t) with
  | (TLval (TResult _, _) | Tempty_set), _ -> []
  | TLval (TVar { lv_origin = Some v; _ }, _), _ when (not (is_in_scope env v)) || Place.in_libc v.vdecl -> []
  | (TLval lval | TStartOf lval), _ -> places env lval
  | Tunion parts, _ -> List.concat_map (locations env) parts
  | Tat (inner, label), _ -> locations (under env label) inner
  | _, Some operand -> locations env operand
  | _ -> unknown ()
