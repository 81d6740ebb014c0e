open Cil_types
module Terms = Pointer_terms

type holder = Variable of varinfo | Member of fieldinfo | Pointee of string | Result of kernel_function | Bytes
type source = Value of term | Copy of holder | Returned of kernel_function | Provided
type route = Assigned | Passed | Promised | Required | Punned
type edge = { source : source; route : route; owner : kernel_function option; site : stmt option }
type t = { edges : (int * int * string, edge) Hashtbl.t; linked : (string, unit) Hashtbl.t }

let key = function
  | Variable v -> (0, v.vid, "")
  | Member f -> (1, f.fcomp.ckey, f.fname)
  | Pointee typ -> (2, 0, typ)
  | Result kf -> (3, Kernel_function.get_id kf, "")
  | Bytes -> (4, 0, "")

let add graph ?owner ?site route holder source = Hashtbl.add graph.edges (key holder) { source; route; owner; site }

let pointee holder =
  let of_type typ = Option.value (Layout.target (Layout.element typ)) ~default:Compat.void_type in
  match holder with
  | Variable v -> of_type v.vtype
  | Member f -> of_type f.ftype
  | Result kf -> of_type (Kernel_function.get_return_type kf)
  | Pointee _ | Bytes -> Compat.void_type

let of_lval ((host, offset) as lval) =
  match (Terms.last_field offset, host) with
  | Some f, _ -> Some (Member f)
  | None, TVar { lv_origin; _ } -> Option.map (fun v -> Variable v) lv_origin
  | None, TMem _ -> Option.map (fun typ -> Pointee (Layout.name (Layout.element typ))) (Terms.type_of_lval lval)
  | None, TResult _ -> None

(* The holders inside an object of the type, where [whole] is that of the object itself. *)
let rec holders_in whole typ =
  match Compat.shape (Layout.element typ) with
  | Ptr _ -> Option.to_list whole
  | Comp comp -> List.concat_map (fun f -> holders_in (Some (Member f)) f.ftype) (Layout.members comp)
  | _ -> []

let behind_pointer typ = holders_in (Some (Pointee (Layout.name (Layout.element typ)))) typ

let link graph ?owner route a b =
  let name = Marshal.to_string (key a, key b, Option.map Kernel_function.get_id owner) [ No_sharing ] in
  let is_new = key a <> key b && not (Hashtbl.mem graph.linked name) in
  if is_new then begin
    Hashtbl.add graph.linked name ();
    add graph ?owner route a (Copy b);
    add graph ?owner route b (Copy a)
  end;
  is_new

let note_punned graph typ = List.mem true (List.map (link graph Punned Bytes) (behind_pointer typ))

let callees stmt =
  match Calls.of_stmt stmt with
  | None -> []
  | Some { callee = Direct f; _ } -> [ Globals.Functions.get f ]
  | Some { callee = Indirect _; args; _ } ->
    let may_be kf =
      (Kernel_function.get_vi kf).vaddrof && List.compare_lengths (Kernel_function.get_formals kf) args = 0
    in
    Globals.Functions.fold (fun kf all -> if may_be kf then kf :: all else all) []

(* The kernel folds the conversion of a result into its call. *)
let conversions stmt =
  let differs lval f =
    not (Allocator.is_one f || Layout.same (Kernel_function.get_return_type f) (Cil.typeOfLval lval))
  in
  let of_result (lval, _) =
    if List.exists (differs lval) (callees stmt) then Some (Cil.new_exp ~loc:(Stmts.loc stmt) (Lval lval)) else None
  and is_cast e = match e.enode with CastE (_, inner) -> not (Cil.isZero inner) | _ -> false in
  let converted = List.filter is_cast (Stmts.evaluated stmt) @ List.filter_map of_result (Calls.stores stmt) in
  List.filter (fun e -> Layout.is_pointer (Cil.typeOf e)) converted

let reached_from_all roots =
  let next kf = List.concat_map callees (if Funcs.is_user_code kf then Funcs.statements kf else []) in
  Basics.reachable ~key:Kernel_function.get_id ~next roots

let reached_from kf = reached_from_all [ kf ]
let is_pointer = Layout.is_pointer
let of_code lval = of_lval (Logic_utils.lval_to_term_lval lval)

let assign graph ?owner ?site (lval, value) =
  match (is_pointer (Cil.typeOfLval lval), value) with
  | true, Some e ->
    Option.iter (fun into -> add graph ?owner ?site Assigned into (Value (Terms.of_exp e))) (of_code lval)
  | _ -> ()

(* A cast to [T **] may lead to the first member of any structure (C17 6.7.2.1p15). *)
let note_conversion graph typ =
  match Option.map Layout.element (Layout.target typ) with
  | Some cell when is_pointer cell ->
    let link_first = function
      | GCompTag ({ cfields = Some (first :: _); _ }, _) ->
        if Layout.name (Layout.element first.ftype) = Layout.name cell then
          ignore (link graph Assigned (Member first) (Pointee (Layout.name cell)))
      | _ -> ()
    in
    List.iter link_first (Ast.get ()).globals
  | _ -> ()

let note_exp graph ?owner ?site e =
  match e.enode with
  (* A pointer whose own address is taken can be read and changed through that address. *)
  | (AddrOf lval | StartOf lval) when is_pointer (Layout.element (Cil.typeOfLval lval)) ->
    let linked holder = List.map (link graph Assigned holder) (behind_pointer (Cil.typeOfLval lval)) in
    ignore (Option.map linked (of_code lval))
  | CastE (typ, inner) when is_pointer (Cil.typeOf inner) && not (is_pointer typ || Scalars.is_bool typ) ->
    add graph ?owner ?site Assigned Bytes (Value (Terms.of_exp inner))
  | CastE (typ, inner) when not (Cil.isZero inner || Layout.same typ (Cil.typeOf inner)) -> note_conversion graph typ
  | _ -> ()

let passing owner site (formal, e) =
  if is_pointer formal.vtype then
    Some (formal, { source = Value (Terms.of_exp e); route = Passed; owner = Some owner; site = Some site })
  else None

(* A call of libc may have been redirected, since the graph was made, to a copy of its callee. *)
let edges_into graph holder ~calls =
  match (Hashtbl.find_all graph.edges (key holder), holder, calls) with
  | [], Variable v, site :: _ when v.vformal ->
    let given = List.concat_map (fun callee -> Calls.arguments callee (Calls.args site)) (Calls.targets site) in
    Option.to_list (List.assq_opt v (List.filter_map (passing (Kernel_function.find_englobing_kf site) site) given))
  | edges, _, _ -> edges

let note_stmt graph owner site =
  let call (call : Compat.call) callee =
    let pass (formal, edge) = Hashtbl.add graph.edges (key (Variable formal)) edge
    and receive lval =
      let source = if is_pointer (Kernel_function.get_return_type callee) then Returned callee else Copy Bytes in
      let is_converted = not (Layout.same (Kernel_function.get_return_type callee) (Cil.typeOfLval lval)) in
      if is_converted && not (Allocator.is_one callee) then note_conversion graph (Cil.typeOfLval lval);
      if is_pointer (Cil.typeOfLval lval) then
        Option.iter (fun into -> add graph ~owner ~site Assigned into source) (of_code lval)
    in
    List.iter pass (List.filter_map (passing owner site) (Calls.arguments callee call.args));
    Option.iter receive call.result
  in
  List.iter (assign graph ~owner ~site) (Calls.stores site);
  List.iter (note_exp graph ~owner ~site) (Stmts.evaluated site);
  Option.iter (fun made -> List.iter (call made) (callees site)) (Calls.of_stmt site);
  match site.skind with
  | Return (Some e, _) when is_pointer (Cil.typeOf e) ->
    add graph ~owner ~site Assigned (Result owner) (Value (Terms.of_exp e))
  | _ -> ()

(* Each pointer that it gives back or writes is its own, or comes from one that it was given or that its contract names.
   A [\from] says which. *)
let note_bodiless graph owner =
  let formals = Kernel_function.get_formals owner and entries = Frame.entries owner in
  let rec is_named t =
    match t.term_node with
    | TLval (TResult _, _) -> false
    | TLval _ | TAddrOf _ | TStartOf _ -> Terms.is_pointer t
    | _ -> Option.fold ~none:false ~some:is_named (Compat.cast_operand t)
  in
  let named = List.map Terms.of_variable formals @ Walk.terms (Walk.contract owner) in
  let fill sources holder =
    let may_fit t =
      let types = [ pointee holder; Terms.pointee t ] in
      List.exists Layout.is_void types || Layout.starts_with (Terms.pointee t) (pointee holder)
    in
    let is_source t = is_named t && may_fit t && not (List.mem "indirect" t.term_name) in
    add graph ~owner Promised holder Provided;
    List.iter (fun t -> add graph ~owner Promised holder (Value t)) (List.filter is_source sources)
  in
  let is_result (entry : Frame.entry) = Logic_utils.is_result entry.location in
  let sources_of (entry : Frame.entry) = Option.value entry.sources ~default:named in
  let of_entry (entry : Frame.entry) =
    match entry.location.term_node with
    | TLval lval ->
      let holders = Option.fold ~none:[] ~some:(holders_in (of_lval lval)) (Terms.type_of_lval lval) in
      List.iter (fill (sources_of entry)) holders
    | _ -> ()
  in
  let of_result = match List.filter is_result entries with [] -> named | all -> List.concat_map sources_of all in
  List.iter (fill of_result) (holders_in (Some (Result owner)) (Kernel_function.get_return_type owner));
  List.iter of_entry (List.filter (Fun.negate is_result) entries);
  if not (Funcs.has_assigns owner) then
    List.iter (fill named) (List.concat_map behind_pointer (List.filter_map (fun v -> Layout.target v.vtype) formals))

let related kf =
  let both_ways = function Terms.Differ, true, _, _ -> [] | _, _, a, b -> [ (a, b); (b, a) ] in
  List.concat_map both_ways (List.concat_map Terms.relations (Funcs.preconditions kf))

(* A caller outside the sources is known only by the precondition. *)
let note_precondition graph owner =
  let rec holder t =
    match (Terms.uncast t).term_node with
    | TLval lval -> of_lval lval
    | Tbase_addr (_, t) | Tat (t, _) | TBinOp ((PlusPI | MinusPI), t, _) -> holder t
    | _ -> None
  in
  let note (a, b) = Option.iter (fun into -> add graph ~owner Required into (Value b)) (holder a) in
  List.iter note (related owner)

(* Such a caller may give, as a [T **], the address of any member or global of type [T *]. *)
let note_outside_holders graph owner =
  let code = Walk.all (List.map Walk.body (List.filter Funcs.is_user_code (reached_from owner))) in
  let next typ =
    match Compat.shape typ with
    | Ptr inner | Array (inner, _) -> [ inner ]
    | Comp comp -> List.map (fun f -> f.ftype) (Layout.members comp)
    | _ -> []
  in
  let given = Kernel_function.get_formals owner @ List.filter (fun v -> v.vglob) (Walk.variables code) in
  let types = Basics.reachable ~key:Show.typ ~next (List.map (fun v -> v.vtype) given) in
  let cells = List.filter is_pointer (List.map Layout.element (List.filter_map Layout.target types)) in
  let link lval cell =
    match (of_code lval, Pointee (Layout.name cell)) with
    | Some (Variable v), _ when (not v.vglob) || v.vstorage = Static -> ()
    | Some holder, behind when Layout.same (Layout.element (Cil.typeOfLval lval)) cell ->
      ignore (link graph ~owner Required holder behind)
    | _ -> ()
  in
  List.iter (fun lval -> List.iter (link lval) cells) (Walk.lvalues code)

let note_global graph = function
  | GVar (v, _, _) ->
    let note init =
      List.iter (assign graph) (Calls.initialised (Cil.var v) init);
      List.iter (note_exp graph) (Walk.evaluated (Walk.all (List.map Walk.exp (Walk.initial_values init))));
      init
    in
    Compat.map_initializer note { init = (Uses.initializer_of v).init }
  | GCompTag (({ cstruct = false; _ } as union), _) ->
    let inside f = holders_in (Some (Member f)) f.ftype and members = Layout.members union in
    let holders = List.concat_map inside members in
    let bytes = if List.for_all (fun f -> is_pointer (Layout.element f.ftype)) members then [] else [ Bytes ] in
    List.iter (fun a -> ignore (List.map (link graph Punned a) (bytes @ holders))) holders
  | _ -> ()

let of_program () =
  let graph = { edges = Hashtbl.create 256; linked = Hashtbl.create 64 } in
  let note_function kf =
    if Funcs.is_user_code kf then begin
      List.iter (note_stmt graph kf) (Funcs.statements kf);
      note_precondition graph kf
    end
    else note_bodiless graph kf
  in
  List.iter note_function (reached_from_all (Funcs.user_code ()));
  List.iter (note_global graph) (Ast.get ()).globals;
  graph
