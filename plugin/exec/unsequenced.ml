open Cil_types

type access = {
  lval : lval;
  is_store : bool;
  operand : stmt;
  results : lval list;  (** the stores that come after this operand, as they use its value *)
  may_be_complete : bool;  (** a store whose value is not kept, as before a comma, which Frama-C does not mark *)
}

type made = { access : access; sequence : int; guard : Number.t; bytes : Datum.scalar * Number.t }
type log = made list ref

let create () = ref []
let is_among lvals lval = List.exists (Cil_datatype.LvalStructEq.equal lval) lvals

let may_conflict earlier later =
  let precedes a b = is_among a.results b.lval in
  let may_meet = match (fst earlier.lval, fst later.lval) with Var v, Var w -> v.vid = w.vid | _ -> true in
  earlier.operand != later.operand && may_meet
  &&
  match (earlier.is_store, later.is_store) with
  | true, true -> not (earlier.may_be_complete && precedes earlier later)
  | true, false -> not (earlier.may_be_complete || precedes later earlier)
  | false, true -> not (precedes earlier later)
  | false, false -> false

(* Frama-C keeps the value of [x++], or of an inner assignment, in a variable of its own. *)
let kept stmt = match stmt.skind with Instr (Set ((Var v, NoOffset), e, _)) when v.vtemp -> Some (v, e) | _ -> None

let rec consumer stmt =
  match (stmt.skind, stmt.succs) with (Instr (Skip _) | Block _), [ next ] -> consumer next | _ -> stmt

let accesses operands =
  let is_users lval = (* An array is listed where only its address is taken. *)
    (match Compat.shape (Cil.typeOfLval lval) with Array _ -> false | _ -> not (Cil.isBitfield lval))
    && match fst lval with Var v -> not v.vtemp | Mem _ -> true in
  (* A value that the last operation does not use may have been dropped, as before a comma. *)
  let is_used v =
    match List.rev operands with
    | (last, _, _, _, _) :: _ -> List.memq v (Walk.variables (Walk.own (consumer last)))
    | [] -> false
  in
  let copy (operand, _, _, _, _) =
    match kept operand with
    | Some (v, { enode = Lval lval; _ }) when is_used v -> Some lval
    | _ -> None
  in
  let copied = List.filter_map copy operands in
  let of_operand (operand, results, stores, reads, _) =
    let listed ?(is_kept = false) operand is_store lvals =
      let access lval =
        { lval; is_store; operand; results; may_be_complete = not (is_kept || is_among copied lval) }
      in
      List.map access (List.filter is_users lvals)
    in
    match operand.skind with
    | Instr (Set _ | Skip _) -> listed operand false reads @ listed operand true stores
    | Block
        {
          bstmts = [ first; ({ skind = Instr (Set (lval, { enode = Lval (Var v, NoOffset); _ }, _)); _ } as store) ];
          _;
        }
      when Option.fold ~none:false ~some:(fun (kept, _) -> kept == v) (kept first) && is_among stores lval ->
      listed ~is_kept:(is_used v) store true [ lval ]
    | _ -> []
  in
  let all = List.concat_map of_operand operands in
  List.filter (fun a -> List.exists (fun b -> may_conflict a b || may_conflict b a) all) all

let check ~sequence access =
  let place = C_run.place access.lval
  and size = lazy (Number.of_int (Object_type.size (Cil.typeOfLval access.lval))) in
  let against run bytes earlier =
    if earlier.sequence = sequence && may_conflict earlier.access access then
      Run_state.check run
        (Number.not_ (Number.both earlier.guard (Access.overlap earlier.bytes bytes)))
        ~alarm:Unsequenced
        (fun () ->
           let store, other = if earlier.access.is_store then (earlier.access, access) else (access, earlier.access) in
           let named = Code_text.lval other.lval and stored = Code_text.lval store.lval in
           Printf.sprintf "`%s` is %s%s, with no sequence point between" stored
             (if other.is_store then "written twice" else "both written and read")
             (if named = stored then "" else " (once as `" ^ named ^ "`)"))
  in
  fun (run : Run_state.t) frame (log : log) ->
    let note pointer =
      let bytes = (pointer, Lazy.force size) in
      List.iter (against run bytes) !log;
      log := { access; sequence; guard = Run_state.condition run.path.guard; bytes } :: !log
    in
    (* An access outside its object or member is a fault of its own, which says more. *)
    let is_inside (pointer : Datum.scalar) = not (Number.is_false (Access.is_in_member pointer)) in
    match Run_state.quietly run (fun apart -> place apart frame) with
    | Some pointer when is_inside pointer -> note pointer
    | _ -> ()

let steps =
  Basics.memoised Kernel_function.get_id @@ fun kf ->
  let steps = Hashtbl.create 16 in
  let of_stmt stmt =
    match stmt.skind with
    | UnspecifiedSequence operands ->
      let sequence = stmt.sid and listed = accesses operands in
      let start _ _ log = log := List.filter (fun made -> made.sequence <> sequence) !log in
      if listed != [] then Hashtbl.add steps sequence start;
      List.iter (fun access -> Hashtbl.add steps access.operand.sid (check ~sequence access)) listed
    | _ -> ()
  in
  List.iter of_stmt (Funcs.statements kf);
  steps

let before kf stmt =
  match List.rev (Hashtbl.find_all (steps kf) stmt.sid) with
  | [] -> None
  | all -> Some (fun run frame log -> List.iter (fun step -> step run frame log) all)

type order = { early : exp list; calls : stmt list; next : stmt }

let reversed stmt =
  let result (call, _, _, _, _) =
    match Calls.of_stmt call with
    | Some { result = Some (Var v, NoOffset); _ } when v.vtemp -> Some (call, v)
    | _ -> None
  in
  match stmt.skind with
  | UnspecifiedSequence operands when List.length operands > 1 ->
    let next, reads, firsts =
      match List.rev operands with
      | (({ succs = [ next ]; _ }, _, _, _, _) as last) :: _ as all when Option.is_some (result last) ->
        (next, [], all)
      | all ->
        let last, _, _, reads, _ = List.hd all in
        (last, reads, List.tl all)
    in
    let is_idle (operand, _, _, _, _) = match operand.skind with Instr (Skip _) -> true | _ -> false in
    let calls, results = List.split (List.filter_map result firsts) in
    let needs_result piece = List.exists (fun v -> v.vtemp) (Walk.variables piece) in
    let is_independent call =
      not
        (List.exists
           (fun e -> List.exists (fun v -> List.memq v results) (Walk.variables (Walk.exp e)))
           (Stmts.evaluated call))
    in
    let reads =
      reads @ List.concat_map (fun ((_, _, _, reads, _) as it) -> if is_idle it then reads else []) firsts
    in
    let is_early e =
      let is_listed e = match e.enode with Lval lval -> is_among reads lval | _ -> true in
      (not (needs_result (Walk.exp e))) && List.for_all is_listed (Walk.evaluated (Walk.exp e))
    in
    if
      calls != []
      && List.for_all (fun it -> is_idle it || Option.is_some (result it)) firsts
      && List.for_all is_independent calls
    then
      let operands = Walk.evaluated (Walk.all (List.map Walk.exp (Stmts.evaluated (consumer next)))) in
      let is_used v = List.memq v (Walk.variables (Walk.all (List.map Walk.exp operands))) in
      (* A result that is dropped stands before a comma. *)
      if List.for_all is_used results then Some { early = List.filter is_early operands; calls; next } else None
    else None
  | _ -> None

let has_open_place lval =
  let is_shared e = match e.enode with Lval (Var v, _) -> v.vglob | Lval (Mem _, _) -> true | _ -> false in
  List.exists is_shared (Walk.evaluated (Walk.address lval))
