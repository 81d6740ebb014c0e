open Cil_types

let behaviors (pre : Term_run.env) = (Compat.written_spec pre.frame.kf).spec_behavior
let statement = Annotation_checks.statement
let assumed = Annotation_checks.assumed

(* What a function may assign, it may also leave unwritten, unless it ensures otherwise. *)
let check_initialised ~(pre : Term_run.env) (env : Term_run.env) cells =
  let rec promised where p =
    match p.pred_content with
    | Pand (a, b) -> promised where a @ promised where b
    | Pimplies (a, b) -> promised (Number.both where (Acsl_run.truth env a).yes) b
    | Pinitialized (BuiltinLabel (Here | Post), t) -> (
        match Acsl_run.attempt env (fun env -> Term_run.spans env t) with
        | Some (spans, known) -> List.map (fun span -> (Number.both where known, span)) spans
        | None -> [])
    | _ -> []
  in
  let of_behavior b =
    let of_clause (kind, p) =
      if kind = Normal && p.ip_content.tp_kind <> Check then
        promised (Acsl_run.truth pre (assumed b)).yes (statement p)
      else []
    in
    List.concat_map of_clause b.b_post_cond
  in
  let promises = if cells == [] then [] else List.concat_map of_behavior (behaviors pre) in
  let check (was_unset, ((cell : Datum.scalar), size)) =
    let covers (where, ((first : Datum.scalar), bytes)) =
      let ends = Number.at_most (Number.add cell.number size) (Number.add first.number bytes) in
      Number.all [ where; Datum.in_one_block first cell; Number.at_most first.number cell.number; ends ]
    in
    Run_state.note_gap env.run
      ~where:(Number.both was_unset (Number.not_ (Number.any (List.map covers promises))))
      ("what " ^ Funcs.name pre.frame.kf ^ " may leave unwritten")
  in
  List.iter check cells

let call (pre : Term_run.env) ~site =
  let kf = pre.frame.kf and run = pre.run in
  let cannot () = raise (Datum.Unsupported ("a call of " ^ Funcs.name kf ^ ", which has no body")) in
  let source : Given_inputs.source = Call { callee = kf; site } and typ = Kernel_function.get_return_type kf in
  let first_written = ref [] in
  let overwrite t ((pointer : Datum.scalar), bytes) =
    let element = Term_run.c_type t.term_type in
    let size = Object_type.size element and count = Z.to_int (Z.min (Number.high bytes) (Access.room pointer)) in
    if not (Object_type.is_integer element && count <= 4096 && Term_run.names_no_bit_field t) then cannot ();
    (match Acsl_run.attempt pre (fun env -> Term_run.is_valid env ~writing:true (pointer, bytes)) with
     | Some (is_valid, known) ->
       Run_state.require run (Number.both is_valid known) ("what " ^ Funcs.name kf ^ " assigns")
     | None -> cannot ());
    for k = 0 to (count / size) - 1 do
      let only = Number.less (Number.of_int (k * size)) bytes
      and source = Given_inputs.Other ("what " ^ Funcs.name kf ^ " writes") in
      let cell = Datum.shift pointer (Number.of_int (k * size)) in
      let write scalar =
        let was =
          Run_state.under run only (fun () -> (Access.load run (Run_state.store run) cell ~size).scalar.unset)
        in
        let was_unset = Number.both only (Number.nonzero (Option.value was ~default:Number.zero)) in
        if not (Number.is_false was_unset) then
          first_written := (was_unset, (cell, Number.of_int size)) :: !first_written;
        Access.store run ~only cell { size; scalar }
      in
      Option.iter write (Run_state.under run only (fun () -> Run_state.input run source element))
    done
  in
  let assigned ({ it_content = t; _ }, _) =
    match Acsl_run.attempt pre (fun env -> Term_run.locations env t) with
    | Some (spans, known) ->
      Run_state.require run known ("what " ^ Funcs.name kf ^ " assigns");
      List.iter (overwrite t) spans
    | None -> cannot ()
  in
  if Funcs.never_returns kf then raise Run_state.Ended;
  (match List.find_opt Cil.is_default_behavior (behaviors pre) with
   | Some { b_assigns = Writes froms; b_allocation = FreeAllocAny | FreeAlloc ([], []); _ } -> List.iter assigned froms
   | None
     when behaviors pre == []
       && List.for_all (fun v -> Object_type.is_integer v.vtype) (Kernel_function.get_formals kf) ->
     Run_state.note_gap run ("what " ^ Funcs.name kf ^ " assigns")
   | _ -> cannot ());
  if List.exists (fun b -> b.b_assigns <> WritesAny && not (Cil.is_default_behavior b)) (behaviors pre) then cannot ();
  let result =
    match Compat.shape typ with
    | Void -> None
    | Int _ | Enum _ | Float _ -> Some (Datum.Scalar (Run_state.input run source typ))
    | _ -> cannot ()
  in
  let env = { pre with here = Run_state.store run; result } in
  let meet b (kind, p) =
    let { yes; no } : Acsl_run.truth =
      Acsl_run.truth env (Logic_const.pimplies (Logic_const.pold (assumed b), statement p))
    in
    if kind = Normal && p.ip_content.tp_kind <> Check then begin
      Run_state.require run (Number.either yes no) ("the contract of " ^ Funcs.name kf);
      if not (Given_inputs.is_symbolic run.inputs) then
        Run_state.note_gap run ~where:no "other results of a function with no body";
      Run_state.assume run yes
    end
  in
  List.iter (fun b -> List.iter (meet b) b.b_post_cond) (behaviors pre);
  check_initialised ~pre env !first_written;
  result
