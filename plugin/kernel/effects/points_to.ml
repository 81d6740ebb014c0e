open Cil_types
module Graph = Pointer_graph
module Terms = Pointer_terms

type view = Within of kernel_function | Loaded | Bytewise

type root =
  | Variable of varinfo
  | Literal of string
  | Allocated of stmt list
  | Address
  | Outside of Graph.holder option

type part = { lval : term_lval; owner : kernel_function option; site : stmt option; calls : stmt list }

type target = {
  root : root;
  cell : typ;
  part : part option;
  unions : fieldinfo list;
  is_constant : bool;
  alignment : int;
  is_moved : bool;
  is_in_moved : bool;
  is_indirect : bool;
  is_retyped : bool;
  cast_by : kernel_function option;
}

let numbers = List.map (fun stmt -> stmt.sid)

let root_key = function
  | Variable v -> `Variable v.vid
  | Literal text -> `Literal text
  | Allocated calls -> `Allocated (numbers calls)
  | Address -> `Address
  | Outside holder -> `Outside (Option.map Graph.key holder)

let same_root a b = root_key a = root_key b

let is_literal = function
  | Literal _ -> true
  | Variable v ->
    Basics.starts_with ~prefix:"__fc_lit_" v.vname
    || (Basics.starts_with ~prefix:"__constr_expr_" v.vname && Layout.is_constant v.vtype)
  | Allocated _ | Address | Outside _ -> false

(* Sets of targets, which the solver unites. *)
module Targets = Set.Make (struct
    type t = target

    let compare a b =
      let flags t = (root_key t.root, t.is_constant, t.alignment, t.is_moved, t.is_in_moved, t.is_indirect) in
      let place part = numbers (Option.to_list part.site @ part.calls) and by = Option.map Kernel_function.get_id in
      let parts a b =
        match compare (place a, by a.owner) (place b, by b.owner) with
        | 0 -> Cil_datatype.Term_lval.compare a.lval b.lval
        | order -> order
      in
      let ( >>> ) order next = if order <> 0 then order else next () in
      compare (flags a, a.is_retyped, by a.cast_by) (flags b, b.is_retyped, by b.cast_by) >>> fun () ->
      Option.compare parts a.part b.part >>> fun () ->
      List.compare Cil_datatype.Fieldinfo.compare a.unions b.unions >>> fun () -> Cil_datatype.Typ.compare a.cell b.cell
  end)

(* A [void *] from outside is taken to suit any type. A block suits those of fundamental alignment (C17 7.22.3p1). *)
let any_alignment = 1 lsl 12
let block_alignment () = max 8 (2 * Cil.bytesSizeOf (Compat.pointer_to Compat.void_type))
let alignment_of typ = if Option.is_some (Layout.size typ) then Compat.alignment typ else any_alignment
let gcd a b = Z.to_int (Z.gcd (Z.of_int a) b)

let start root cell =
  let is_constant = match root with Variable v -> Layout.is_constant v.vtype | Literal _ -> true | _ -> false in
  let alignment = match root with Allocated _ -> block_alignment () | _ -> alignment_of cell in
  let is_moved = false and is_in_moved = false and is_indirect = false and is_retyped = false and cast_by = None in
  let part = None and unions = [] in
  { root; cell; part; unions; is_constant; alignment; is_moved; is_in_moved; is_indirect; is_retyped; cast_by }

let loosen = Targets.map (fun target -> { target with is_indirect = true })

(* By a number of cells of this type. *)
let move ?by cell =
  let stride = Z.of_int (Option.value (Layout.size cell) ~default:1) in
  let step = Z.mul stride (Option.value (Option.bind by Formula.constant) ~default:Z.one) in
  if Z.equal step Z.zero then Fun.id
  else Targets.map (fun target -> { target with is_moved = true; alignment = gcd target.alignment step })

let by_some_cells target =
  let stride = Option.value (Layout.size (Layout.element target.cell)) ~default:0 in
  { target with is_moved = true; alignment = gcd target.alignment (Z.of_int stride) }

(* The array or the single object that an address points into, and the last index. *)
let addressed t =
  let rec split = function
    | TIndex (i, TNoOffset) -> (TNoOffset, Some i)
    | TIndex (i, rest) -> (fun (inner, last) -> (TIndex (i, inner), last)) (split rest)
    | TField (f, rest) -> (fun (inner, last) -> (TField (f, inner), last)) (split rest)
    | other -> (other, None)
  in
  match t.term_node with
  | TStartOf lval -> Some (lval, None)
  | TAddrOf (host, offset) -> Some ((fun (outer, last) -> ((host, outer), last)) (split offset))
  | _ -> None

(* A whole variable is bounded by its validity. *)
let is_part ((host, offset) as lval) =
  match (Option.map Compat.shape (Terms.type_of_lval lval), host, offset) with
  | None, _, _ | _, (TVar _ | TResult _), TNoOffset -> false
  | Some (Array _), _, TNoOffset -> Option.is_some (Option.bind (Terms.type_of_lval lval) Layout.size)
  | Some _, _, offset -> offset <> TNoOffset

let part_addressed t =
  let moves i = Option.fold ~none:true ~some:(fun n -> Z.sign n <> 0) (Formula.constant i) in
  match addressed (Terms.uncast t) with
  | Some (lval, index) when is_part lval -> Some (lval, Option.fold ~none:false ~some:moves index)
  | _ -> None

(* From an object of the type to a place inside it. *)
let rec descend typ offset target =
  match (offset, Compat.shape typ) with
  | TField (f, rest), _ ->
    let is_declared = match target.root with Variable _ -> true | _ -> false in
    let unions = if f.fcomp.cstruct then [] else [ f ] and bytes = fst (Cil.fieldBitsOffset f) / 8 in
    descend f.ftype rest
      {
        target with
        unions = List.sort_uniq Cil_datatype.Fieldinfo.compare (unions @ target.unions);
        is_constant = target.is_constant || (is_declared && Layout.is_constant f.ftype);
        alignment = gcd target.alignment (Z.of_int bytes);
      }
  | TIndex (i, rest), Array (cell, _) ->
    let stride = Z.of_int (Option.value (Layout.size cell) ~default:1) in
    let is_in_moved = target.is_in_moved || not (Terms.is_inside typ i) in
    descend cell rest { target with is_in_moved; alignment = gcd target.alignment stride }
  | _ -> target

(* The structure's first member, at some depth, if that is one object of the type or an array of them. *)
let rec first_member whole part =
  match Compat.shape whole with
  | Comp { cstruct = true; cfields = Some ({ ftype; _ } :: _); _ } ->
    if Layout.same (Layout.element ftype) part then Some ftype else first_member (Layout.element ftype) part
  | _ -> None

let rec starts_constant whole part =
  match Compat.shape (Layout.element whole) with
  | Comp { cfields = Some ({ ftype; _ } :: _); _ } when not (Layout.same whole part) ->
    Layout.is_constant ftype || starts_constant ftype part
  | _ -> false

(* The member or row of this type that holds the part, and whether it is a row. *)
let rec enclosing wanted (host, offset) =
  match Logic_utils.remove_term_offset offset with
  | _, TNoOffset -> None
  | outer, _ -> (
      match (Terms.type_of_lval (host, outer), Logic_utils.remove_term_offset outer) with
      | Some typ, (row, TIndex _) when Layout.same typ wanted -> Some ((host, row), true)
      | Some typ, _ when Layout.same typ wanted -> Some ((host, outer), false)
      | _ -> enclosing wanted (host, outer))

(* A pointer to a structure also points to its first member, and back (C17 6.7.2.1p15). *)
let convert here t target =
  let wanted = Terms.pointee t and had = Layout.element target.cell in
  let target = if Option.is_none target.cast_by then { target with cast_by = here.owner } else target in
  let is_byte = Layout.size wanted = Some 1 && not (Layout.is_aggregate wanted) in
  let is_storage = Layout.is_void had || Layout.size had = Some 1 in
  match (Compat.shape wanted, first_member had (Layout.element wanted)) with
  | Comp _, _ when Layout.same had wanted -> [ target ]
  | _, Some member when not is_byte ->
    let is_row = Layout.is_array member && not (Layout.is_aggregate wanted) in
    let start = if is_row then Logic_utils.mk_cast (Compat.pointer_to member) t else t in
    (* The checks on qualifiers must still see those of the whole. *)
    let is_qualified typ = Compat.is_const typ || Layout.is_volatile typ in
    let cell = if Scalars.has_part is_qualified target.cell then target.cell else wanted in
    let is_declared = match target.root with Variable _ -> true | _ -> false in
    let is_constant = target.is_constant || (is_declared && starts_constant had wanted) in
    let target = { target with is_constant; is_indirect = true; is_retyped = true } in
    (* One that has moved may have left its own part already. *)
    let outer = if target.is_moved && Option.is_some target.part then [ target ] else [] in
    { target with cell; part = Some { here with lval = (TMem start, TNoOffset) } } :: outer
  | Comp _, _ when not is_storage -> (
      match (target.part, Option.bind target.part (fun part -> enclosing wanted part.lval)) with
      | Some part, Some (lval, is_moved) when is_part lval ->
        [ { target with part = Some { part with lval }; is_moved; is_indirect = true; is_retyped = true } ]
      | _ -> [ { target with part = None } ])
  | _ when Option.is_some target.part && Layout.size wanted > Layout.size had ->
    [ { target with is_moved = true; is_retyped = true } ]
  | _ -> [ target ]

let flat_map f targets = Targets.of_list (List.concat_map f (Targets.elements targets))

(* [held] gives the targets of a holder. [here] says where the term stands. *)
let rec evaluate ~held here ~opened t =
  let inner = evaluate ~held here ~opened and all = List.fold_left Targets.union Targets.empty in
  let unknown () = Targets.singleton (start (Outside None) (Terms.pointee t)) in
  let anywhere_in terms =
    loosen (Targets.map by_some_cells (all (List.map inner (List.filter Terms.is_pointer terms))))
  in
  match (t.term_node, addressed t, Compat.cast_operand t, Compat.term_conditional t) with
  | _ when Terms.is_null t -> Targets.empty
  | _, Some (((host, offset) as lval), index), _, _ ->
    let whole, typ =
      match host with
      | TVar { lv_origin = Some v; _ } -> (Targets.singleton (start (Variable v) v.vtype), v.vtype)
      | TMem pointer -> (inner pointer, Terms.pointee pointer)
      | TVar _ | TResult _ -> (unknown (), Compat.void_type)
    in
    let narrow outer =
      let target = descend typ offset { outer with is_in_moved = outer.is_in_moved || outer.is_moved } in
      let part = Some { here with lval } in
      let target = if offset == TNoOffset then target else { target with cell = Terms.pointee t; cast_by = None } in
      (* A flexible array ends where the member does that its structure lies in. *)
      let is_flexible = Option.is_some outer.part && Option.bind (Terms.type_of_lval lval) Layout.size = None in
      let bound = if is_flexible then [ { target with is_moved = true; is_retyped = true } ] else [] in
      if is_part lval then { target with part; is_moved = false; is_indirect = false; is_retyped = false } :: bound
      else [ (if offset == TNoOffset then target else { target with part = None }) ]
    in
    Option.fold ~none:Fun.id ~some:(fun by -> move ~by (Terms.pointee t)) index (flat_map narrow whole)
  | _, _, Some operand, _ when Terms.is_pointer operand ->
    if Layout.identical (Terms.pointee t) (Terms.pointee operand) then inner operand
    else flat_map (convert here t) (inner operand)
  | _, _, Some number, _ ->
    let alignment = gcd any_alignment (Option.value (Formula.constant number) ~default:Z.one) in
    let others = if Formula.constant number = None then move Compat.char_type (held Graph.Bytes) else Targets.empty in
    Targets.add { (start Address Compat.void_type) with alignment } (loosen others)
  | _, _, _, Some (_, yes, no) -> loosen (all [ inner yes; inner no ])
  | TBinOp ((PlusPI | MinusPI), pointer, by), _, _, _ -> move ~by (Terms.pointee pointer) (inner pointer)
  | Tat (pointer, BuiltinLabel Here), _, _, _ -> inner pointer
  | Tat (pointer, _), _, _, _ -> loosen (inner pointer)
  | Tunion members, _, _, _ -> loosen (all (List.map inner members))
  | Tapp (info, labels, args), _, _, _ -> (
      match if List.memq info opened then None else Formula.unfold_term info labels args with
      | Some body -> loosen (evaluate ~held here ~opened:(info :: opened) body)
      | None -> all [ unknown (); anywhere_in args ])
  | TConst (LStr _ | LWStr _), _, _, _ ->
    let name = Printf.sprintf "%d %s" (Compat.offset_of_loc t.term_loc) (Show.term t) in
    Targets.singleton (start (Literal name) (Terms.pointee t))
  | TLval lval, _, _, _ -> Option.fold ~none:(unknown ()) ~some:held (Graph.of_lval lval)
  | _ -> all [ unknown (); anywhere_in (List.tl (Walk.terms (Walk.term t))) ]

(* A holder under some calls, with the nodes that must hear when it gains a target. *)
type node = { holder : Graph.holder; stack : stmt list; mutable targets : Targets.t; mutable readers : node list }

type solver = {
  graph : Graph.t;
  view : view;
  runs : kernel_function -> bool;
  nodes : ((int * int * string) * int list, node) Hashtbl.t;
  pending : node Queue.t;
}

(* Beyond this many calls, a formal takes the arguments of all its callers. *)
let deepest = 4

let is_register : Graph.holder -> bool = function
  | Variable v -> Layout.is_register v
  | Result _ -> true
  | Member _ | Pointee _ | Bytes -> false

let read solver ?reader stack (holder : Graph.holder) =
  let is_local = match holder with Variable v -> not v.vglob | other -> is_register other in
  let stack = if is_local then Basics.take deepest stack else [] in
  let key = (Graph.key holder, numbers stack) in
  if not (Hashtbl.mem solver.nodes key) then begin
    let node = { holder; stack; targets = Targets.empty; readers = [] } in
    Hashtbl.add solver.nodes key node;
    Queue.add node solver.pending
  end;
  let node = Hashtbl.find solver.nodes key in
  Option.iter
    (fun reader -> if not (List.memq reader node.readers) then node.readers <- reader :: node.readers)
    reader;
  if is_register holder then node.targets else loosen node.targets

let nowhere = (TResult Compat.void_type, TNoOffset)

let through solver node ({ source; route; owner; site } : Graph.edge) =
  let calls = match (route, node.stack) with Passed, _ :: outer -> outer | _, stack -> stack in
  let here = { lval = nowhere; owner; site; calls } and held = read solver ~reader:node in
  let cell = Graph.pointee node.holder in
  let found () =
    match source with
    | Value t -> evaluate ~held:(held calls) here ~opened:[] t
    | Copy holder -> held calls holder
    (* A variable-length array has a declared type. *)
    | Returned callee when Funcs.name callee = "__fc_vla_alloc" -> Targets.singleton (start (Outside None) cell)
    | Returned callee ->
      let as_held = Logic_const.tresult (Compat.pointer_to cell) in
      let returned = held (Option.to_list site @ calls) (Result callee) in
      let converted target =
        let with_part it = if Option.is_some it.part then it else { it with part = target.part } in
        List.map with_part (convert here as_held target)
      in
      loosen (if Layout.same cell (Graph.pointee (Result callee)) then returned else flat_map converted returned)
    | Provided ->
      let allocates = Option.fold ~none:false ~some:Allocator.is_one owner in
      Targets.singleton (start (if allocates then Allocated calls else Outside None) cell)
  in
  let is_named target = Option.is_some target.part || match target.root with Outside _ -> false | _ -> true in
  let named () = loosen (Targets.filter is_named (Targets.map by_some_cells (found ()))) in
  match (route, node.stack, source, solver.view) with
  | _ when not (Option.fold ~none:true ~some:solver.runs owner) -> Targets.empty
  | Passed, call :: _, _, _ when not (Option.equal ( == ) site (Some call)) -> Targets.empty
  | Passed, _, _, _ -> loosen (found ())
  | Punned, _, Copy Bytes, Bytewise -> move Compat.char_type (found ())
  | Assigned, _, _, _ | Promised, _, Provided, _ | Punned, _, _, Bytewise -> found ()
  | Promised, _, _, _ when Option.fold ~none:false ~some:Allocator.is_one owner -> Targets.empty
  | Promised, _, _, _ -> loosen (move cell (Targets.map by_some_cells (found ())))
  | Required, [], _, Within kf when Option.equal ( == ) owner (Some kf) -> named ()
  (* The function and its callers bound all else. A volatile object concerns its callees too. *)
  | Required, [], Value _, Loaded -> Targets.filter (fun it -> Scalars.has_volatile it.cell) (named ())
  | (Required | Punned), _, _, _ -> Targets.empty

(* Whether code that the view leaves out may have filled the holder. *)
let is_open solver node =
  match (node.holder, solver.view) with
  | Variable v, _ when v.vglob -> not (v.vdefined && Layout.is_constant v.vtype)
  | Variable v, _ when not (v.vformal && node.stack == []) -> false
  | Variable v, Within kf -> List.memq v (Kernel_function.get_formals kf)
  | Variable v, (Loaded | Bytewise) ->
    Option.fold ~none:true ~some:Funcs.is_exposed (Kernel_function.find_defining_kf v)
  | (Member _ | Pointee _), _ -> true
  | (Result _ | Bytes), _ -> false

let update solver node =
  let first = start (Outside (Some node.holder)) (Graph.pointee node.holder) in
  let gain targets edge = Targets.union targets (through solver node edge) in
  let known = if is_open solver node then Targets.add first node.targets else node.targets in
  let targets = List.fold_left gain known (Graph.edges_into solver.graph node.holder ~calls:node.stack) in
  if Targets.cardinal targets > Targets.cardinal node.targets then begin
    node.targets <- targets;
    List.iter (fun reader -> Queue.add reader solver.pending) node.readers
  end

(* The question is asked again until it finds no holder that is not yet solved. *)
let rec answer solver question =
  let found = question (read solver) in
  if Queue.is_empty solver.pending then Targets.elements found
  else begin
    while not (Queue.is_empty solver.pending) do
      let round = List.of_seq (Queue.to_seq solver.pending) in
      Queue.clear solver.pending;
      List.iter (update solver) (Basics.unique_by (fun node -> (Graph.key node.holder, numbers node.stack)) round)
    done;
    answer solver question
  end

let ask solver ?(calls = []) owner t =
  let here = { lval = nowhere; owner = Some owner; site = None; calls } in
  answer solver (fun read -> evaluate ~held:(read ?reader:None calls) here ~opened:[] t)

let new_solver graph view runs = { graph; view; runs; nodes = Hashtbl.create 64; pending = Queue.create () }

(* Pointers also move as the bytes of objects that are cast to another type, or given to a function as [void *]. Which
   objects those are depends on the answers, so this repeats until it finds no more. *)
let rec bytewise graph =
  let solver = new_solver graph Bytewise (fun _ -> true) and first_use = Hashtbl.create 16 in
  let in_stmt kf stmt =
    let cell target = Option.value (Hashtbl.find_opt first_use (root_key target.root)) ~default:target.cell in
    let cells e = List.map cell (ask solver kf (Terms.of_exp e)) in
    let of_cast e =
      match Layout.target (Cil.typeOf e) with
      | Some wanted when not (Layout.is_void wanted) -> (
          match List.filter (fun cell -> not (Layout.is_void cell || Layout.starts_with cell wanted)) (cells e) with
          | [] -> []
          | others -> wanted :: others)
      | _ -> []
    in
    (* A block has no type of its own, so it is punned if pointers lie in it at two types. *)
    let of_access : Operation.t -> typ list = function
      | Dereference e when Scalars.holds_pointer (Cil.typeOfLval (Mem e, NoOffset)) ->
        let typ = Cil.typeOfLval (Mem e, NoOffset) in
        let of_target target =
          match (target.root, Hashtbl.find_opt first_use (root_key target.root)) with
          | Allocated _, other when Layout.is_void target.cell ->
            Hashtbl.replace first_use (root_key target.root) (Option.value other ~default:typ);
            Option.fold ~none:[] ~some:(fun other -> if Layout.same other typ then [] else [ other; typ ]) other
          | _ -> []
        in
        List.concat_map of_target (ask solver kf (Terms.of_exp e))
      | _ -> []
    in
    let is_untyped e = Layout.is_void_pointer (Cil.typeOf e) in
    let copied =
      match Calls.of_stmt stmt with
      | Some { args; _ } when not (List.for_all Funcs.is_user_code (Graph.callees stmt)) -> (
          match List.filter is_untyped args with _ :: _ :: _ as both -> List.concat_map cells both | _ -> [])
      | _ -> []
    in
    let is_uniform =
      match copied with
      | [] -> true
      | one :: _ -> List.for_all (Layout.same (Layout.element one)) (List.map Layout.element copied)
    in
    (if is_uniform then [] else copied) @ List.concat_map of_cast (Graph.conversions stmt)
    @ List.concat_map of_access (Operation.of_stmt stmt)
  in
  let punned () = List.concat_map (fun kf -> List.concat_map (in_stmt kf) (Funcs.statements kf)) (Funcs.user_code ()) in
  (* A block may be copied before the first use that gives it a type. *)
  let punned = match punned () with _ when Hashtbl.length first_use > 0 -> punned () | found -> found in
  if List.mem true (List.map (Graph.note_punned graph) punned) then bytewise graph else solver

let known : (file * (view -> solver)) option ref = ref None
let forget () = known := None

let solvers () =
  let graph = Graph.of_program () in
  let key = function Within kf -> Kernel_function.get_id kf | Loaded -> -1 | Bytewise -> -2 in
  Basics.memoised key @@ function
  | Bytewise -> bytewise graph
  | Loaded -> new_solver graph Loaded (fun _ -> true)
  | Within kf as view ->
    if Funcs.is_exposed kf then Graph.note_outside_holders graph kf;
    new_solver graph view (Fun.flip Kernel_function.Set.mem (Kernel_function.Set.of_list (Graph.reached_from kf)))

let rec solver view =
  match !known with
  | Some (file, find) when file == Ast.get () -> find view
  | _ ->
    known := Some (Ast.get (), solvers ());
    solver view

let of_term view = ask (solver view)
let of_exp view ?calls owner e = of_term view ?calls owner (Terms.of_exp e)
let of_holder view holder = answer (solver view) (fun read -> read ?reader:None [] holder)
