open Cil_types

let weave ~entry ~file text =
  if not (Plugin.is_present "aorai") then Refusal.refuse "this Frama-C has no Aorai plug-in";
  let copy = Filename.temp_file "automaton" ".ya" in
  let set name value = Dynamic.Parameter.Bool.set ("-aorai-" ^ name) value in
  Basics.write_file copy text;
  Globals.set_entry_point (Funcs.name entry) false;
  Properties_compat.set_file_option "-aorai-automata" copy;
  set "acceptance" (Automaton_text.has_acceptance text);
  set "smoke-tests" true;
  set "generate-annotations" false;
  set "simplified-auto" false;
  ignore (Diagnostics.drain ());
  let run () = Dynamic.get ~plugin:"Aorai" "run" (Datatype.func Datatype.unit Datatype.unit) () in
  (try Fun.protect ~finally:(fun () -> Sys.remove copy) run
   with (Log.AbortError _ | Log.AbortFatal _ | Log.FeatureRequest _) as failure ->
     let line, why =
       match
         List.find_opt
           (fun (message : Diagnostics.message) -> message.severity = Error)
           (List.rev (Diagnostics.drain ()))
       with
       | Some { place = Some place; text; _ } when Filename.basename place.file = Filename.basename copy ->
         (":" ^ string_of_int place.line, text)
       | Some { text; _ } -> ("", text)
       | None -> ("", Worker.explain failure)
     in
     Refusal.refuse "Aorai refuses %s%s: %s" file line (Basics.one_line why));
  let newest project found = if Project.get_name project = "aorai" then Some project else found in
  Project.set_current (Option.get (Project.fold_on_projects (fun found project -> newest project found) None))

(* Aoraï ends each function that advances the automaton by asserting that it is in some state. *)
type step = { advancer : kernel_function; last : stmt; property : Property.t; alive : predicate }

let steps () =
  let of_annotation kf (last, annotation) =
    match annotation.annot_content with
    | AAssert (_, { tp_statement = alive; _ }) when List.mem "aorai_smoke_test" alive.pred_name ->
      Some { advancer = kf; last; property = Property.ip_of_code_annot_single kf last annotation; alive }
    | _ -> None
  in
  Globals.Functions.fold (fun kf all -> List.filter_map (of_annotation kf) (Funcs.code_annotations kf) @ all) []

(* One variable holds the state of a deterministic automaton; any other has a flag for each state. *)
type encoding = Numbered of varinfo * enumitem list | Flags of varinfo list

let encoding alive =
  let variables = ref [] in
  Formula.iter alive ~term:(fun t ->
      Option.iter (fun v -> variables := v :: !variables) (Option.bind (Terms.variable t) (fun v -> v.lv_origin)));
  let items = function GEnumTag (enum, _) when enum.ename = "aorai_States" -> Some enum.eitems | _ -> None in
  match (!variables, List.find_map items (Ast.get ()).globals) with
  | [ v ], Some items when v.vname = "aorai_CurStates" -> Numbered (v, items)
  | flags, _ -> Flags (List.rev flags)

let may_be n v request =
  Cvalue.V.is_included (Cvalue.V.inject_int n) (Eva.Results.as_cvalue (Eva.Results.eval_var v request))

let rejection = "aorai_reject"

let states encoding request =
  match encoding with
  | Numbered (v, items) ->
    List.filter_map
      (fun item -> if may_be (Option.get (Cil.constFoldToInt item.eival)) v request then Some item.einame else None)
      items
  | Flags flags -> List.filter_map (fun v -> if may_be Z.one v request then Some v.vname else None) flags

let may_be_dead encoding request =
  match encoding with
  | Numbered _ -> List.mem rejection (states encoding request)
  | Flags flags -> List.for_all (fun v -> may_be Z.zero v request) flags

let is_valid property = match Property_status.get property with Best (True, _) -> true | _ -> false
let show = function [] -> "no state" | names -> "state " ^ String.concat " or " names

let violations ~stand_ins step =
  let encoding = encoding step.alive
  and same_calls = List.equal (fun (_, a) (_, b) -> Cil_datatype.Kinstr.equal a b) in
  let starts = Eva_compat.eva_callstacks (Kernel_function.find_first_stmt step.advancer) in
  let is_call = Basics.contains ~part:"_pre_func" (Funcs.name step.advancer) in
  let name kf =
    match List.find_opt (fun (_, other) -> other = Funcs.name kf) stand_ins with
    | Some (name, _) -> name
    | None -> Funcs.name kf
  in
  let violation (calls, after) =
    let before =
      List.concat_map
        (fun (others, request) -> if same_calls calls others then states encoding request else [])
        starts
    in
    let site : Instance.site =
      match calls with
      | _ :: (callee, Kstmt stmt) :: (caller, _) :: _ ->
        Instance.at caller stmt ((if is_call then "calls " else "returns from ") ^ name callee)
      | _ :: (entry, _) :: _ when is_call -> { owner = entry; loc = Funcs.loc entry; what = "starts" }
      | _ :: (entry, _) :: _ -> Instance.at entry (Kernel_function.find_return entry) "returns"
      | _ -> failwith "Eva gave no call for a step of the automaton"
    in
    let is_certain = List.for_all (( = ) rejection) (states encoding after) in
    ( site,
      Printf.sprintf "in %s, the automaton %s" (show before)
        (if is_certain then "cannot accept this" else "may not accept this") )
  in
  let ends = Eva_compat.eva_callstacks step.last in
  List.map violation
    (match List.filter (fun (_, after) -> may_be_dead encoding after) ends with [] -> ends | dead -> dead)

let acceptance ~entry steps =
  let return = Kernel_function.find_return entry in
  let behaviors = List.filter (fun b -> b.b_name = "aorai_acceptance") (Compat.written_spec entry).spec_behavior in
  match List.concat_map (Property.ip_ensures_of_behavior entry Kglobal) behaviors with
  | [] -> failwith "Aorai gave no condition of acceptance"
  | accepted when List.for_all is_valid accepted || not (Eva.Results.is_reachable return) -> []
  | _ ->
    let last = states (encoding (List.hd steps).alive) (Eva.Results.before return) in
    [
      ( Instance.at entry return "returns",
        Printf.sprintf "the automaton ends in %s, and is not shown to accept" (show last) );
    ]

let check settings ~entry ~file ~text : Outcome.t =
  Whole_program.prepare ~entry;
  let stand_ins = Aorai_input.observe (Automaton_text.functions text) in
  Aorai_input.add_ways_out ~entry;
  Ast.mark_as_changed ();
  weave ~entry ~file (Automaton_text.rename stand_ins text);
  let entry = Funcs.find (Funcs.name entry) in
  let gaps = Whole_program.analyse settings ~entry in
  let steps = List.filter (fun step -> Eva.Results.is_reachable step.last) (steps ()) in
  let has_acceptance = Automaton_text.has_acceptance text
  and returns = Eva.Results.is_reachable (Kernel_function.find_return entry) in
  let violations =
    List.concat_map (violations ~stand_ins) (List.filter (fun step -> not (is_valid step.property)) steps)
  in
  let sites step =
    List.map
      (fun (calls, _) -> match calls with _ :: (_, Kstmt stmt) :: _ -> stmt.sid | _ -> -1)
      (Eva_compat.eva_callstacks step.last)
  in
  {
    Outcome.empty with
    instances = List.length (List.sort_uniq compare (List.concat_map sites steps));
    failures = (violations @ gaps @ if has_acceptance && steps <> [] then acceptance ~entry steps else []);
    vacuous = (if steps = [] && gaps = [] then Some "no run calls a function that the automaton observes" else None);
    note =
      (if has_acceptance && violations = [] && not returns then
         Some (Funcs.name entry ^ " never returns, so acceptance is not at stake")
       else None);
  }
