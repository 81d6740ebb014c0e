open Cil_types

type t = {
  markers : string list;  (** of assertions, invariants and postconditions *)
  guards : bool;  (** all of them: one at a time would take a round for each repetition of an access *)
  overflows : bool;
  calls : int list;  (** statements with an open precondition *)
  loops : int list;  (** statements with an open [loop assigns] *)
  frames : string list;  (** callees with an open [assigns] *)
  lemmas : string list;
}

let nothing = { markers = []; guards = false; overflows = false; calls = []; loops = []; frames = []; lemmas = [] }

let of_open ~own ~callees ~lemmas =
  let those kinds get clauses =
    let is_one (clause : Clause.fact) = List.mem clause.kind kinds in
    List.sort_uniq compare (List.filter_map get (List.filter is_one clauses))
  in
  let marker (clause : Clause.fact) = Some clause.marker and stmt (clause : Clause.fact) = clause.stmt_id in
  let alarms = those [ Guard ] (fun clause -> Some clause.alarm) own in
  {
    markers =
      those [ Assert; Loop_invariant; Calls; Property ] marker own
      @ those [ Ensures; Property ] marker (List.concat_map snd callees);
    guards = alarms <> [];
    overflows = List.mem (Some Alarm_kind.Signed_overflow) alarms;
    calls = those [ Call_requires; Property ] stmt own;
    loops = those [ Loop_assigns ] stmt own;
    frames = List.concat_map (fun (name, clauses) -> those [ Assigns ] (fun _ -> Some name) clauses) callees;
    lemmas = those [ Lemma ] (fun clause -> clause.label) lemmas;
  }

let checked p = if p.tp_kind = Assert then { p with tp_kind = Check } else p
let has_lemmas t = t.lemmas <> []

let of_lemmas t =
  if has_lemmas t then Restatement.map_facts (fun name p -> if List.mem name t.lemmas then checked p else p)

let is_open t kf property = List.mem (Clause.marker ~owner:(Funcs.name kf) (Clause.describe property)) t.markers
let is_among ids stmt = Option.fold ~none:false ~some:(fun id -> List.mem id ids) (Stmts.id stmt)

let in_body t kf stmt annotation p =
  let is_withheld property = is_open t kf property || (t.guards && (Clause.describe property).kind = Guard) in
  if List.exists is_withheld (Property.ip_of_code_annot kf stmt annotation) then checked p else p

let drop_loop_frame t kf (stmt, annotation) =
  match annotation.annot_content with
  | AAssigns _ when is_among t.loops stmt ->
    Annotations.remove_code_annot (Annotations.emitter_of_code_annot annotation stmt) ~kf stmt annotation
  | _ -> ()

let drop_frame kf =
  let of_behavior b = Annotations.fold_assigns (fun emitter frame found -> (emitter, frame) :: found) kf b.b_name [] in
  let frames = List.concat_map of_behavior (Compat.written_spec kf).spec_behavior in
  List.iter (fun (emitter, frame) -> Annotations.remove_assigns emitter kf frame) frames

(* A callee promises nothing to a call that breaks its precondition. *)
let of_callee t ~caller ~may_be_misused kf =
  let precondition = Logic_const.pands (Funcs.preconditions kf) in
  let restate (property : Property.t) p =
    match property with
    | IPPredicate { ip_kind = PKEnsures _; _ } when is_open t kf property -> checked p
    | IPPredicate { ip_kind = PKEnsures _; _ } when may_be_misused ->
      { p with tp_statement = Logic_const.pimplies (Logic_const.pold precondition, p.tp_statement) }
    | IPPredicate { ip_kind = PKRequires _; _ } when may_be_misused -> checked p
    | _ -> p
  in
  Restatement.map_contract restate kf;
  if List.mem (Funcs.name kf) t.frames then drop_frame kf;
  (* A recursive function still starts from its own precondition. *)
  if may_be_misused && kf == caller then
    Clause.assert_as ~kind:Admit ~text:"its precondition" Admit kf (Kernel_function.find_first_stmt kf)
      (Logic_const.pat (precondition, Logic_const.pre_label))

let of_function t kf =
  if t <> nothing then begin
    let misused = List.map snd (List.filter (fun (stmt, _) -> is_among t.calls stmt) (Calls.sites kf)) in
    Restatement.map_body (in_body t kf) kf;
    List.iter (drop_loop_frame t kf) (Funcs.code_annotations kf);
    List.iter (fun f -> of_callee t ~caller:kf ~may_be_misused:(List.memq f misused) f) (Calls.callees kf);
    (* Otherwise WP takes each sum to fit its type, which is to assume the guard. *)
    if t.overflows then Kernel.SignedOverflow.off ();
    Stmts.forget_automata ()
  end
