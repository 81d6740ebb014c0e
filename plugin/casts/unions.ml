open Cil_types

let in_union f = not f.fcomp.cstruct
let members_in piece = List.rev (List.filter in_union (Walk.fields piece))
let key f = (f.fcomp.ckey, f.fname)

(* [\with] speaks of all the other members. *)
let named kf =
  let everything = Uses.with_logic kf and is_update t = match t.term_node with TUpdate _ -> true | _ -> false in
  let own = members_in everything and all f = Option.value f.fcomp.cfields ~default:[] in
  let has_update = List.length own > 0 && List.exists is_update (Walk.terms everything) in
  Basics.unique_by key (if has_update then own @ List.concat_map all own else own)

let rivals named f = List.filter (fun other -> other.fcomp.ckey = f.fcomp.ckey && other.fname <> f.fname) named

(* Each union that the lvalue lies in, with the member. *)
let along (host, offset) =
  let rec descend lval = function
    | NoOffset -> []
    | Index (i, rest) -> descend (Cil.addOffsetLval (Index (i, NoOffset)) lval) rest
    | Field (f, rest) ->
      (if in_union f then [ (lval, f) ] else []) @ descend (Cil.addOffsetLval (Field (f, NoOffset)) lval) rest
  in
  descend (host, NoOffset) offset

let addressed e = match e.enode with AddrOf lval | StartOf lval -> along lval | _ -> []

type route =
  | Stored of lval  (** the union, which is the same after the statement *)
  | Framed  (** by a callee, whose frame names the member *)
  | Unfollowed
  | Let_out  (** its address may reach any function *)

let written_by stmt =
  let is_call = Option.is_some (Calls.of_stmt stmt) in
  let stays union =
    let is_stable e =
      match e.enode with
      | Lval (Var v, NoOffset) when Layout.is_register v -> (
          match Init_flow.target stmt with Some (Var w, _) -> w != v | _ -> true)
      | Lval lval -> (not is_call) && List.length (along lval) = 0
      | _ -> true
    in
    List.for_all is_stable (Walk.evaluated (Walk.address union))
  in
  fun (union, f) -> (f, if stays union then Stored union else Unfollowed)

(* An initialiser says nothing of the other members, so it needs no help. *)
let accesses kf stmt =
  let args = Calls.args stmt and callees = Calls.targets stmt in
  let of_address e ((_, f) as member) =
    let has_rival piece = List.length (rivals (members_in piece) f) > 0 in
    let lent = List.concat_map (fun arg -> List.map snd (addressed (Layout.origin arg))) args in
    match List.find_opt (fun arg -> Layout.origin arg == e) args with
    | Some argument when not (Given_addresses.may_outlast stmt) ->
      let code = List.filter Funcs.is_user_code (Calls.closure callees) in
      if List.length (rivals lent f) > 0 || List.exists (fun g -> has_rival (Uses.with_logic g)) code then
        Some (f, Unfollowed)
      else if Given_addresses.may_write stmt argument then Some (written_by stmt member)
      else None
    | _ -> Some (f, if Given_addresses.may_let_out kf then Let_out else Unfollowed)
  in
  let of_location callee t =
    let is_address t = match t.term_node with TAddrOf _ | TStartOf _ -> true | _ -> false in
    let is_plain =
      match t.term_node with TLval _ -> not (List.exists is_address (Walk.terms (Walk.term t))) | _ -> false
    in
    (* A definition or a precondition may name the member for it. *)
    let unnamed =
      match t.term_node with
      | TLval (TMem p, _) when not (List.exists in_union (Walk.fields (Walk.term p))) ->
        List.concat_map (fun (it : Points_to.target) -> it.unions) (Points_to.of_term (Within callee) callee p)
      | _ -> []
    in
    List.map (fun f -> (f, Unfollowed)) unnamed
    @ List.map (fun f -> (f, if is_plain && callee != kf then Framed else Unfollowed)) (members_in (Walk.term t))
  in
  let of_frame callee = List.concat_map (fun (entry : Frame.entry) -> of_location callee entry.location) in
  List.map (written_by stmt) (Option.fold ~none:[] ~some:along (Init_flow.target stmt))
  @ List.concat_map (fun e -> List.filter_map (of_address e) (addressed e)) (List.rev (Stmts.evaluated stmt))
  @ List.concat_map (fun f -> of_frame f (Frame.entries f)) callees

(* WP gives a forgotten member some value of its type, and not every byte is a [_Bool] (C17 6.2.6.1p5). *)
let has_traps f = Scalars.has_part Scalars.is_bool f.ftype

let is_read_after stmt f =
  let is_in lval = List.exists (fun (_, member) -> member == f) (along lval) in
  let holds_it typ = match Compat.shape typ with Comp comp -> comp.ckey = f.fcomp.ckey | _ -> false in
  let is_read lval = is_in lval || Scalars.has_part holds_it (Cil.typeOfLval lval) in
  let reads other = List.exists is_read (Stmts.loaded other) in
  (* A store through a pointer or a subscript may be to another union. *)
  let is_named = function Var _, offset -> Cil.isConstantOffset offset | Mem _, _ -> false in
  let is_same (lval, _) =
    let unions lval = List.map fst (along lval) and written = List.map fst (Calls.stores stmt) in
    is_in lval && is_named lval
    && List.equal Cil_datatype.LvalStructEq.equal (unions lval) (List.concat_map unions written)
  in
  let is_set other = List.exists is_same (Calls.stores other) && not (reads other) in
  List.exists reads (Stmts.reachable ~stops:is_set stmt.succs)

let findings kf =
  match named kf with
  | [] -> []
  | here ->
    let anywhere = lazy (here @ List.concat_map named (Funcs.user_code ()))
    and below = lazy (List.concat_map named (List.filter Funcs.is_user_code (Pointer_graph.reached_from kf))) in
    let overlap stmt (written, route) =
      let kind : Finding.kind =
        match route with
        | (Stored _ | Framed)
          when not (List.exists (is_read_after stmt) (List.filter has_traps (rivals here written))) ->
          Bytes_forgotten
        | Stored _ | Framed | Unfollowed | Let_out -> Union_overlap
      in
      let finding f =
        let detail =
          Printf.sprintf "members %s and %s of union %s overlap" written.fname f.fname f.fcomp.corig_name
        in
        ((f.fcomp.ckey, kind), Finding.at kf stmt ~detail kind)
      in
      let known =
        match route with Let_out -> Lazy.force anywhere | Unfollowed -> Lazy.force below | Stored _ | Framed -> here
      in
      Option.map finding (List.nth_opt (rivals known written) 0)
    in
    let initialised stmt =
      let has_rival (_, f) = List.exists has_traps (rivals here f) in
      match stmt.skind with
      | Instr (Local_init _) ->
        List.map (written_by stmt) (List.filter has_rival (List.concat_map (fun (l, _) -> along l) (Calls.stores stmt)))
      | _ -> []
    in
    let writes stmt = accesses kf stmt @ initialised stmt in
    let all = List.concat_map (fun stmt -> List.filter_map (overlap stmt) (writes stmt)) (Funcs.statements kf) in
    let is_outweighed ((union, kind), _) =
      kind = Finding.Bytes_forgotten && List.mem_assoc (union, Finding.Union_overlap) all
    in
    List.map snd (Basics.unique_by fst (List.filter (fun found -> not (is_outweighed found)) all))

let describe kf =
  let is_stored (_, route) = match route with Stored _ -> true | Framed | Unfollowed | Let_out -> false in
  let count stmt = string_of_int (List.length (List.filter is_stored (accesses kf stmt))) in
  if List.length (named kf) = 0 then [] else List.map count (Funcs.statements kf)

(* The other members of each union that a location of a frame lies in. *)
let rival_locations named t =
  let rec descend lval = function
    | TNoOffset | TModel _ -> []
    | TIndex (i, rest) -> descend (Logic_const.addTermOffsetLval (TIndex (i, TNoOffset)) lval) rest
    | TField (f, rest) ->
      let member f = Logic_const.addTermOffsetLval (TField (f, TNoOffset)) lval in
      let location other =
        Logic_const.term ~loc:t.term_loc (TLval (member other)) (Cil.typeOfTermLval (member other))
      in
      List.map location (rivals named f) @ descend (member f) rest
  in
  match t.term_node with TLval (host, offset) -> descend (host, TNoOffset) offset | _ -> []

let add_to_frame kf ~behavior ~keep_empty locations =
  Annotations.add_assigns ~keep_empty Clause.emitter kf ~behavior
    (Writes (List.map (fun t -> (Logic_const.new_identified_term t, FromAny)) locations))

let distinct locations =
  let add kept t = if List.exists (Logic_utils.is_same_term t) kept then kept else t :: kept in
  List.rev (List.fold_left add [] locations)

let widen_frame named callee =
  let of_behavior b =
    match List.concat_map (rival_locations named) (Frame.locations b.b_assigns) with
    | [] -> ()
    | locations -> add_to_frame callee ~behavior:b.b_name ~keep_empty:true (distinct locations)
  in
  List.iter of_behavior (Compat.written_spec callee).spec_behavior

(* A call whose frame is the members themselves: to pass an address would move a local union into WP's memory. *)
let forgetting stmt members =
  let v = Cil.makeGlobalVar ~loc:Compat.unknown_loc "__overlap" Compat.procedure_type and loc = Stmts.loc stmt in
  Cil.setFormalsDecl v v.vtype;
  Globals.Functions.replace_by_declaration (Cil.empty_funspec ()) v Compat.unknown_loc;
  let location lval = Logic_const.term (TLval (Logic_utils.lval_to_term_lval lval)) (Ctype (Cil.typeOfLval lval)) in
  add_to_frame (Globals.Functions.get v) ~behavior:Cil.default_behavior_name ~keep_empty:false
    (List.map location members);
  Stmts.fresh ~like:stmt (Instr (Compat.make_call ~loc None v []))

let forget_overlaps kf =
  let named = named kf in
  if List.exists (fun f -> List.length (rivals named f) > 0) named then (
    let stale (f, route) =
      match route with
      | Stored union -> List.map (fun other -> Cil.addOffsetLval (Field (other, NoOffset)) union) (rivals named f)
      | Framed | Unfollowed | Let_out -> []
    in
    let all = List.map (fun stmt -> (stmt, List.concat_map stale (accesses kf stmt))) (Funcs.statements kf) in
    List.iter (widen_frame named) (List.filter (( != ) kf) (Calls.callees kf));
    Stmts.insert_after kf (fun stmt ->
        match List.assq_opt stmt all with None | Some [] -> [] | Some members -> [ forgetting stmt members ]))
