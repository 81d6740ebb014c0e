open Cil_types

(* The offsets in a block that a function accesses through a pointer, and the type. *)
type access = { offsets : Ival.t; typ : typ; owner : kernel_function }
type t = (int, access) Hashtbl.t Lazy.t

let range low high = Ival.inject_range (Some low) (Some high)
let size typ = Z.of_int (Option.value (Layout.size typ) ~default:1)
let is_byte typ = Scalars.is_byte (Layout.element typ)
let address lval = Cil.mkAddrOf ~loc:Compat.unknown_loc lval
let declared base = match (base : Base.t) with Var (v, _) | Allocated (v, VLA, _) -> Some v | _ -> None
let is_allocated base = match (base : Base.t) with Allocated (_, kind, _) -> kind <> VLA | _ -> false

(* GCC lets [void *] alias every pointer. *)
let agree a b =
  match (Compat.shape a, Compat.shape b) with
  | Enum _, Enum _ -> Layout.same a b
  | (Int a | Enum { ekind = a; _ }), (Int b | Enum { ekind = b; _ }) ->
    Cil.unsignedVersionOf a = Cil.unsignedVersionOf b
  | Ptr x, Ptr y -> Layout.is_void x || Layout.is_void y || Layout.identical x y
  | _ -> Layout.same a b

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
  | Comp union ->
    let fits f = Ival.is_included offsets (range Z.zero (Z.pred (size f.ftype))) && has wanted f.ftype offsets in
    List.exists fits (Layout.members union)
  | _ -> false

(* What is accessed through these pointers: each scalar, and each structure that a pointer leads to. A union that is
   named in the access may be read at any member (C17 6.5.2.3p3). *)
let accessed stmt is_wanted =
  let of_lval = function
    | (Mem e, _) as lval when is_wanted e ->
      let is_plain =
        not (Layout.is_aggregate (Cil.typeOfLval lval) || Cil.isBitfield lval || Unions.along lval != [])
      in
      let whole = Layout.element (Cil.typeOfLval (Mem e, NoOffset)) in
      (if is_plain then [ (address lval, Cil.typeOfLval lval) ] else [])
      @ if Layout.is_aggregate whole then [ (e, whole) ] else []
    | _ -> []
  in
  let of_argument (formal, e) =
    match Layout.target formal.vtype with
    | Some typ when is_wanted e && Layout.size typ <> None && not (Layout.is_aggregate typ) -> Some (e, typ)
    | _ -> None
  in
  let of_callee callee = List.filter_map of_argument (Calls.arguments callee (Calls.args stmt)) in
  List.filter
    (fun (_, typ) -> not (is_byte typ))
    (List.concat_map of_lval (List.map fst (Calls.stores stmt) @ Stmts.loaded stmt)
     @ List.concat_map of_callee (List.filter (Fun.negate Funcs.is_user_code) (Calls.targets stmt)))

let start functions =
  lazy
    (let accesses = Hashtbl.create 16 and seen = Hashtbl.create 16 in
     let note owner typ (base, offsets) =
       let key = (Base.id base, Ival.hash offsets, Kernel_function.get_id owner) in
       if
         not
           (List.exists
              (fun it -> Ival.equal it.offsets offsets && Layout.same it.typ typ)
              (Hashtbl.find_all seen key))
       then begin
         Hashtbl.add seen key { offsets; typ; owner };
         Hashtbl.add accesses (Base.id base) { offsets; typ; owner }
       end
     in
     let of_stmt kf stmt =
       let in_state (_, request) (pointer, typ) =
         Option.iter (List.iter (note kf typ)) (Eva_members.places request pointer)
       in
       match accessed stmt (fun _ -> true) with
       | [] -> ()
       | all -> List.iter (fun state -> List.iter (in_state state) all) (Eva_members.states stmt)
     in
     List.iter
       (fun kf -> List.iter (of_stmt kf) (List.filter Eva.Results.is_reachable (Funcs.statements kf)))
       functions;
     accesses)

let everywhere request e test = Option.fold ~none:false ~some:(List.for_all test) (Eva_members.places request e)

(* The second access lies in a member of the first that has its type, or that is storage. *)
let holds (start, whole) (offsets, part) =
  let inside = Ival.narrow (Ival.sub_int offsets start) (range Z.zero (Z.pred (size whole))) in
  let is_in_step () = Ival.is_zero (Ival.scale_rem ~pos:true (size whole) (Ival.sub_int offsets start)) in
  if agree whole part then (not (Layout.is_aggregate whole)) || is_in_step ()
  else Z.leq (size part) (size whole) && (not (Ival.is_bottom inside)) && has part whole inside

(* An allocated block has no declared type, so no two accesses of unrelated types may overlap in it. Nor may two in one
   function, through pointers into a union or an array of characters. *)
let has_its_type accesses kf stmt request pointer =
  let wanted = Layout.element (Option.get (Layout.target (Cil.typeOf pointer))) in
  let in_variable (base, offsets) =
    match declared base with
    | Some v when Layout.size v.vtype = None -> has wanted v.vtype offsets
    | Some v -> has wanted v.vtype (Ival.narrow offsets (range Z.zero (Z.pred (size v.vtype))))
    | None -> is_allocated base || Base.is_null base
  and is_alone typ (base, offsets) =
    let conflicts other =
      (is_allocated base || (other.owner == kf && Option.is_some (declared base)))
      && (not (holds (offsets, typ) (other.offsets, other.typ) || holds (other.offsets, other.typ) (offsets, typ)))
      && Ival.intersects (Ival.sub_int offsets other.offsets)
        (range (Z.sub Z.one (size typ)) (Z.pred (size other.typ)))
    in
    not (List.exists conflicts (Hashtbl.find_all (Lazy.force accesses) (Base.id base)))
  in
  everywhere request pointer in_variable
  && List.for_all
    (fun (at, typ) -> everywhere request at (is_alone typ))
    (accessed stmt (Cil_datatype.ExpStructEq.equal pointer))

let is_aligned request pointer =
  let needed = Compat.alignment (Option.get (Layout.target (Cil.typeOf pointer))) in
  let of_variable v =
    let asked = Compat.attribute_parameters "aligned" (v.vattr @ Compat.type_attributes v.vtype) in
    List.fold_left max (Compat.alignment v.vtype) (List.filter_map Compat.integer_parameter asked)
  in
  everywhere request pointer @@ fun (base, offsets) ->
  Ival.is_zero (Ival.scale_rem ~pos:true (Z.of_int needed) offsets)
  &&
  match declared base with
  | Some v -> of_variable v mod needed = 0
  | None -> (is_allocated base && needed <= Points_to.block_alignment ()) || Base.is_null base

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
    | Effective_type, Pointer pointer -> has_its_type accesses kf stmt request pointer
    | Function_pointer, Pointer pointer -> List.for_all (Calls.is_compatible pointer) (Eva.Results.callee stmt)
    | Alignment, Pointer pointer -> is_aligned request pointer
    | Const_write, Pointer pointer -> changes_no_constant kf state (Layout.target (Cil.typeOf pointer)) pointer
    | Const_write, Call -> List.for_all (changes_no_constant kf state None) (Constant_writes.written_through stmt)
    | Member_bound, Pointer pointer -> Eva_members.access_stays kf state pointer
    | Member_bound, Pointers (a, b) -> Eva_members.are_in_one_array kf state a b
    | Member_bound, Call -> Eva_members.call_stays kf state stmt
    | _ -> false
  in
  match Eva_members.states stmt with [] -> false | states -> List.for_all holds states
