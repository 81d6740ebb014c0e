open Cil_types

(* Each scalar access to an allocated block, with its offsets. *)
type t = (Base.t, Ival.t * typ) Hashtbl.t Lazy.t

let range low high = Ival.inject_range (Some low) (Some high)
let size typ = Z.of_int (Option.value (Layout.size typ) ~default:1)
let is_byte typ = Layout.kind typ = Layout.kind Compat.char_type
let address lval = Cil.mkAddrOf ~loc:Compat.unknown_loc lval
let declared base = match (base : Base.t) with Var (v, _) -> Some v | _ -> None
let is_allocated base = match (base : Base.t) with Allocated _ -> true | _ -> false
let agree a b = Layout.kind a = Layout.kind b && Z.equal (size a) (size b)

(* An array of characters may be storage for any type, and a union for any member. *)
let rec has wanted typ offsets =
  Ival.is_bottom offsets
  || (agree typ wanted && Ival.is_zero offsets)
  ||
  match Compat.shape typ with
  | Array (cell, _) -> is_byte cell || has wanted cell (Ival.scale_rem ~pos:true (size cell) offsets)
  | Comp ({ cstruct = true; _ } as comp) ->
    let in_member f =
      let start = Z.of_int (fst (Cil.fieldBitsOffset f) / 8) in
      let inside =
        if f.fbitfield = None then Ival.narrow offsets (range start (Z.pred (Z.add start (size f.ftype))))
        else Ival.bottom
      in
      if has wanted f.ftype (Ival.add_singleton_int (Z.neg start) inside) then Ival.cardinal inside else None
    in
    let counts = List.map in_member (Layout.members comp) in
    Option.equal Z.equal (Ival.cardinal offsets) (Some (List.fold_left Z.add Z.zero (List.filter_map Fun.id counts)))
  | Comp _ -> true
  | _ -> false

let scalar_accesses stmt pointer =
  let loaded e = match e.enode with Lval lval -> Some lval | _ -> None in
  let is_plain ((host, offset) as lval) =
    let typ = Cil.typeOfLval lval in
    (match host with Mem e -> pointer e | Var _ -> false)
    && not (Layout.is_aggregate typ || is_byte typ || Cil.isBitfield lval || Unions.along (host, offset) != [])
  in
  List.filter is_plain (List.map fst (Calls.stores stmt) @ List.filter_map loaded (Stmts.evaluated stmt))

let start functions =
  lazy
    (let accesses = Hashtbl.create 16 and seen = Hashtbl.create 16 in
     let note stmt lval =
       let typ = Cil.typeOfLval lval in
       let add (base, offsets) =
         let key = (Base.id base, Ival.hash offsets, Layout.kind typ) in
         let is_known =
           List.exists (fun (other, t) -> Ival.equal other offsets && agree t typ) (Hashtbl.find_all seen key)
         in
         if is_allocated base && not is_known then begin
           Hashtbl.add seen key (offsets, typ);
           Hashtbl.add accesses base (offsets, typ)
         end
       in
       List.iter
         (fun (_, request) -> Option.iter (List.iter add) (Eva_members.places request (address lval)))
         (Eva_members.states stmt)
     in
     let of_stmt stmt = List.iter (note stmt) (scalar_accesses stmt (fun _ -> true)) in
     List.iter of_stmt (List.filter Eva.Results.is_reachable (List.concat_map Funcs.statements functions));
     accesses)

let everywhere request e test = Option.fold ~none:false ~some:(List.for_all test) (Eva_members.places request e)

(* An allocated block has no declared type, so no two accesses of different types may overlap in it. *)
let has_its_type accesses stmt request pointer =
  let wanted = Layout.element (Option.get (Layout.target (Cil.typeOf pointer))) in
  let in_variable (base, offsets) =
    match declared base with
    | Some v -> has wanted v.vtype (Ival.narrow offsets (range Z.zero (Z.pred (size v.vtype))))
    | None -> true
  and in_block typ (base, offsets) =
    let conflicts (others, other) =
      (not (agree typ other))
      && Ival.intersects (Ival.sub_int offsets others) (range (Z.sub Z.one (size typ)) (Z.pred (size other)))
    in
    (not (is_allocated base)) || not (List.exists conflicts (Hashtbl.find_all (Lazy.force accesses) base))
  in
  let is_its = Cil_datatype.ExpStructEq.equal pointer in
  everywhere request pointer in_variable
  && List.for_all
    (fun lval -> everywhere request (address lval) (in_block (Cil.typeOfLval lval)))
    (scalar_accesses stmt is_its)

let is_aligned request pointer =
  let needed = Compat.alignment (Option.get (Layout.target (Cil.typeOf pointer))) in
  let of_variable v =
    let asked = Compat.attribute_parameters "aligned" (v.vattr @ Compat.type_attributes v.vtype) in
    List.fold_left max (Compat.alignment v.vtype) (List.filter_map Exec_compat.integer_parameter asked)
  in
  everywhere request pointer @@ fun (base, offsets) ->
  Ival.is_zero (Ival.scale_rem ~pos:true (Z.of_int needed) offsets)
  &&
  match declared base with Some v -> of_variable v mod needed = 0 | None -> is_allocated base || Base.is_null base

let changes_no_constant kf (calls, request) typ pointer =
  let constants =
    List.filter (Constant_writes.may_change_constant typ) (Points_to.of_exp Bytewise ~calls kf pointer)
  in
  let is_it base (target : Points_to.target) =
    match (target.root, declared base) with
    | Variable v, Some w -> v == w
    | Literal _, None -> not (is_allocated base || Base.is_null base)
    | _ -> false
  in
  constants == [] || everywhere request pointer (fun (base, _) -> not (List.exists (is_it base) constants))

let discharges accesses kf ({ kind; stmt; subject; _ } : Obligation.t) =
  let holds ((_, request) as state) =
    match (kind, subject) with
    | Effective_type, Pointer pointer -> has_its_type accesses stmt request pointer
    | Alignment, Pointer pointer -> is_aligned request pointer
    | Const_write, Pointer pointer -> changes_no_constant kf state (Layout.target (Cil.typeOf pointer)) pointer
    | Const_write, Library_call ->
      List.for_all (changes_no_constant kf state None) (Constant_writes.written_through stmt)
    | Member_bound, Pointer pointer -> Eva_members.access_stays kf state pointer
    | Member_bound, Pointers (a, b) -> Eva_members.are_in_one_array kf state a b
    | Member_bound, Library_call -> Eva_members.call_stays kf state stmt
    | _ -> false
  in
  match Eva_members.states stmt with [] -> false | states -> List.for_all holds states
