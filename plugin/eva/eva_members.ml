open Cil_types
module Terms = Pointer_terms

type state = stmt list * Eva.Results.request

let states stmt =
  let call = function _, Kstmt stmt -> Some stmt | _, Kglobal -> None in
  List.map (fun (stack, request) -> (List.filter_map call stack, request)) (Eva_compat.eva_callstacks stmt)

let is_entered kf =
  match Eva.Analysis.status kf with
  | Analyzed _ -> Eva.Results.is_reachable (Kernel_function.find_first_stmt kf)
  | _ -> false

let value request e = Eva.Results.as_cvalue (Eva.Results.eval_exp e request)

(* In a recursion, Eva moves the variables of the outer calls to copies, of which nothing else is known. *)
let places request e =
  let is_copy ((base : Base.t), _) =
    match base with Var (v, _) -> Basics.starts_with ~prefix:"\\copy" v.vname | _ -> false
  in
  match Cvalue.V.fold_i (fun base offsets all -> (base, offsets) :: all) (value request e) [] with
  | all -> if List.exists is_copy all then None else Some all
  | exception Abstract_interp.Error_Top -> None

let integer request e = try Cvalue.V.project_ival (value request e) with Cvalue.V.Not_based_on_null -> Ival.top
let bytes typ = Z.of_int (Option.value (Layout.size typ) ~default:1)
let cell_size e = Option.fold ~none:Z.one ~some:bytes (Layout.target (Cil.typeOf e))
let between low high = Ival.inject_range (Some low) (Some high)

(* A pointer as the one that it is computed from, and the distance in bytes. *)
let rec split request e =
  let moved pointer ~by = (fun (start, distance) -> (start, Ival.add_int distance by)) (split request pointer) in
  match e.enode with
  | CastE (_, inner) when Layout.is_pointer (Cil.typeOf inner) && Z.equal (cell_size e) Z.one -> split request inner
  | CastE (_, inner) when Layout.same (Cil.typeOf inner) (Cil.typeOf e) -> split request inner
  | BinOp (PlusPI, pointer, i, _) -> moved pointer ~by:(Ival.scale (cell_size e) (integer request i))
  | BinOp (MinusPI, pointer, i, _) -> moved pointer ~by:(Ival.scale (Z.neg (cell_size e)) (integer request i))
  | AddrOf lval -> (
      match Cil.removeOffsetLval lval with
      | array, Index (i, NoOffset) ->
        (Cil.new_exp ~loc:e.eloc (StartOf array), Ival.scale (cell_size e) (integer request i))
      | _ -> (e, Ival.zero))
  | _ -> (e, Ival.zero)

let rec starts_with prefix calls =
  match (prefix, calls) with
  | [], _ -> true
  | a :: prefix, b :: calls -> a == b && starts_with prefix calls
  | _ -> false

(* Where the part began when its address was taken. *)
let starts request (part : Points_to.part) =
  let at site =
    List.filter_map (fun (calls, at) -> if starts_with part.calls calls then Some at else None) (states site)
  in
  let requests = Option.fold ~none:[ request ] ~some:at part.site in
  match Compat.lval_of_term (Logic_const.term (TLval part.lval) (Cil.typeOfTermLval part.lval)) with
  | exception _ -> None
  | lval ->
    let each = List.map (fun request -> places request (Cil.mkAddrOf ~loc:Compat.unknown_loc lval)) requests in
    if List.for_all Option.is_some each then Some (List.concat_map Option.get each) else None

(* [touched] are the bytes that are used, counted from the pointer. [slack] allows the one past the end. *)
let stays ?(slack = Z.zero) ?(parts_of = Fun.id) kf (calls, request) pointer touched =
  let start, distance = split request pointer in
  let touched = Ival.add_int distance touched and origin = parts_of start in
  let in_part (target : Points_to.target) (part : Points_to.part) =
    let length = Z.mul (Part_bounds.cells part.lval) (bytes (Terms.pointee (Terms.start part.lval))) in
    let last = Z.add slack (Z.pred length) in
    let is_inside offsets = Ival.is_included offsets (between Z.zero last) in
    let in_object starts (base, offsets) =
      let own =
        List.fold_left Ival.join Ival.bottom
          (List.filter_map (fun (b, at) -> if Base.equal b base then Some at else None) starts)
      in
      Ival.is_bottom own
      || (origin == start && (not target.is_moved) && not (Ival.intersects own offsets))
      || (Ival.is_singleton_int own && is_inside (Ival.sub_int (Ival.add_int offsets touched) own))
    in
    (origin == start && (not target.is_moved) && is_inside touched)
    ||
    match (starts request part, places request start) with
    | Some starts, Some places -> List.for_all (in_object starts) places
    | _ -> false
  in
  let is_kept (target : Points_to.target) = Option.fold ~none:true ~some:(in_part target) target.part in
  Ival.is_bottom touched || List.for_all is_kept (Points_to.of_exp Bytewise ~calls kf origin)

let access_stays kf state pointer = stays kf state pointer (between Z.zero (Z.pred (cell_size pointer)))

let are_in_one_array kf ((_, request) as state) a b =
  let within pointer other =
    stays ~slack:Z.one ~parts_of:(fun _ -> fst (split request other)) kf state pointer Ival.zero
  in
  within a a && within a b && within b a && within b b

let longest_string = 4096

(* The first index at which each value of the pointer has a null character, or has ended. *)
let length request pointer =
  let loc = pointer.eloc and text = Cil.mkCast ~newt:(Compat.pointer_to Compat.char_type) pointer in
  let at k =
    Cil.new_exp ~loc
      (Lval (Mem (Cil.new_exp ~loc (BinOp (PlusPI, text, Cil.integer ~loc k, Cil.typeOf text))), NoOffset))
  in
  let rec from k =
    if k > longest_string then Ival.top
    else if Ival.is_included (integer request (at k)) Ival.zero then between Z.zero (Z.of_int k)
    else from (k + 1)
  in
  from 0

let call_stays kf ((calls, request) as state) stmt =
  let of_callee args callee =
    let argument t =
      match (Terms.uncast t).term_node with
      | TLval (TVar { lv_origin = Some v; _ }, TNoOffset) -> List.assq_opt v (Calls.arguments callee args)
      | _ -> None
    in
    let rec number t =
      match (Formula.constant t, t.term_node, Compat.cast_operand t, Compat.term_conditional t) with
      | Some n, _, _, _ -> Ival.inject_singleton n
      | _, _, Some inner, _ when t.term_type == Linteger -> number inner
      | _, _, _, Some (_, yes, no) -> Ival.join (number yes) (number no)
      | _, TBinOp (PlusA, a, b), _, _ -> Ival.add_int (number a) (number b)
      | _, TBinOp (MinusA, a, b), _, _ -> Ival.sub_int (number a) (number b)
      | _, TBinOp (Mult, a, b), _, _ -> Ival.mul (number a) (number b)
      | _, Tapp ({ l_var_info = { lv_name = "\\min" | "\\max"; _ }; _ }, _, [ a; b ]), _, _ ->
        Ival.join (number a) (number b)
      | _, Tapp ({ l_var_info = { lv_name = "strlen"; _ }; _ }, _, [ s ]), _, _ ->
        Option.fold ~none:Ival.top ~some:(length request) (argument s)
      | _ -> Option.fold ~none:Ival.top ~some:(integer request) (argument t)
    in
    let cells t =
      let start, (first, last) =
        match (Terms.uncast t).term_node with
        | TBinOp (PlusPI, start, { term_node = Trange (Some first, Some last); _ }) ->
          (start, (lazy (number first), lazy (number last)))
        | _ -> (t, (lazy Ival.zero, lazy Ival.zero))
      in
      let has_part = List.exists (fun (target : Points_to.target) -> Option.is_some target.part) in
      let size = bytes (Terms.pointee start) in
      (not (has_part (Points_to.of_term Bytewise ~calls:(stmt :: calls) callee t)))
      ||
      match (argument start, Lazy.force first, Lazy.force last) with
      | _, first, last when Ival.is_bottom first || Ival.is_bottom last -> true
      | Some pointer, first, last -> (
          match (Ival.min_int first, Ival.max_int last) with
          | Some first, Some last ->
            Z.lt last first || stays kf state pointer (between (Z.mul size first) (Z.pred (Z.mul size (Z.succ last))))
          | _ -> false)
      | None, _, _ -> false
    in
    (* [None] for a formula that makes nothing valid. *)
    let rec holds opened p =
      let those = List.filter_map (holds opened) in
      match p.pred_content with
      | Pvalid (_, t) | Pvalid_read (_, t) -> Some (cells t)
      (* The library stops at whichever end comes first. Other code may use the side that does not hold here. *)
      | Por (a, b) when Funcs.is_libc callee -> (
          match those [ a; b ] with [] -> None | all -> Some (List.mem true all))
      | Pand (a, b) | Por (a, b) -> ( match those [ a; b ] with [] -> None | all -> Some (not (List.mem false all)))
      | Pimplies (_, a) -> holds opened a
      (* A negative precision of [printf] is none, so the side that it bounds must be known to apply. *)
      | Prel (Rge, n, zero) when Funcs.is_libc callee && Formula.constant zero = Some Z.zero
                                 && Option.is_some (argument (Formula.bare n)) ->
        if Ival.is_included (number n) Ival.positive_integers then None else Some false
      | _ when not (Footprint.mentions_validity p) -> None
      | Papp (info, labels, args) when not (List.memq info opened) ->
        Option.fold ~none:(Some false) ~some:(holds (info :: opened)) (Formula.unfold_predicate info labels args)
      | _ -> Some false
    in
    List.for_all (fun p -> holds [] p <> Some false) (Funcs.preconditions callee)
  in
  match Calls.of_stmt stmt with
  | Some { args; _ } -> List.for_all (of_callee args) (Eva.Results.callee stmt)
  | None -> false
