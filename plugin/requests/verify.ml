open Cil_types

let preparations = Queue.create ()
let before_analysis step = Queue.add step preparations
let side_tasks = Queue.create ()
let beside_analysis step = Queue.add step side_tasks

type run = {
  request : Wire.t;
  scope : Scope_facts.t;
  pool : Worker_pool.t;
  cache : Proof_cache.t;
  fingerprint : kernel_function -> string;
  common_key : string list;
}

let part name value = Worker.emit (`Assoc [ (name, value) ])
let failure text = Wire.obj [ ("error", Wire.string text) ]
let or_failure = function Ok result -> result | Error text -> failure text

let from_cache result =
  let mark key = (key, Wire.list (fun goal -> Wire.extend goal [ ("from_cache", Wire.bool true) ]) (Wire.get_list key result)) in
  Wire.extend result [ mark "goals"; mark "probes" ]

(* One function or lemma to prove, and the result that the cache holds for it. *)
type proof = {
  subject : (string * Wire.t) list;
  key : string list;
  places : location list;
  prove : Solver.settings -> Wire.t;
  kf : kernel_function option;
  cached : Wire.t option;
}

let hopeless_goals findings =
  let explains (finding : Finding.t) =
    match finding.kind with
    | "loop_without_variant" | "goto_cycle" | "recursion_without_decreases" -> [ "terminates" ]
    | "indirect_call" -> [ "terminates"; "no_exit" ]
    | _ -> []
  in
  List.sort_uniq compare (List.concat_map explains findings)

let plan_proofs run wp ~findings =
  let options = Goals.options wp in
  let plan ?kf subject key places prove =
    let key = ("wp" :: Wire.to_string wp :: run.common_key) @ key in
    { subject; key; places; prove; kf; cached = Proof_cache.find_placed run.cache ~key ~places }
  in
  let of_function kf =
    let hopeless = hopeless_goals (List.assq kf findings) in
    let context =
      List.map Funcs.name (Scope_facts.group_of run.scope kf)
      @ (string_of_bool (Kernel.LibEntry.get ()) :: Kernel.MainFunction.get () :: List.map (fun v -> v.vname) (Aliasing.exposed_globals kf))
    in
    plan ~kf [ ("function", Wire.string (Funcs.name kf)) ] (run.fingerprint kf :: context) (Fingerprint.places kf) (fun settings ->
        Proof.of_function options settings ~hopeless kf)
  in
  let of_lemma lemma =
    let clause = Clause.describe lemma in
    plan [ ("lemma", Wire.option Wire.string clause.label) ] [ clause.text ] [ clause.loc ] (fun settings -> Proof.of_lemma options settings lemma)
  in
  List.map of_function run.scope.functions @ List.map of_lemma (Goals.lemmas ())

let add_counterexamples run wp settings kf result =
  let refutable goal = not (Wire.get_bool "goalless" goal || Wire.member "kind" goal = `String "terminates") in
  let ids = Basics.take 3 (List.map (Wire.get_string "id") (List.filter refutable (Proof.open_goals result))) in
  if ids <> [] && Wire.get_bool "counterexamples" run.request && Counterexample.is_possible settings then
    Worker_pool.add run.pool ~seconds:15.
      (fun () -> Counterexample.find (Goals.options wp) settings kf ~ids)
      ~on_result:(Result.iter (part "counterexamples"))

let start_proofs run wp settings proofs ~on_proof =
  let finish proof result =
    Option.iter (fun kf -> on_proof kf result) proof.kf;
    part "proof" (Wire.extend result proof.subject)
  in
  let start proof =
    match proof.cached with
    | Some result -> finish proof (from_cache result)
    | None ->
      let settings = Lazy.force settings in
      let on_result outcome =
        let result = or_failure outcome in
        if Result.is_ok outcome && Proof.is_settled result then Proof_cache.store_placed run.cache ~key:proof.key ~places:proof.places result;
        Option.iter (fun kf -> add_counterexamples run wp settings kf result) proof.kf;
        finish proof result
      in
      Worker_pool.add run.pool (fun () -> proof.prove settings) ~on_result
  in
  List.iter start proofs

let run_eva run eva ~entry ~library ~on_result =
  let code = List.filter Funcs.is_user_code (Calls.closure [ entry ]) in
  let has_unknown_call kf = List.exists (fun s -> Option.is_some (Calls.of_stmt s) && Calls.targets s = []) (Funcs.statements kf) in
  let code = if List.exists has_unknown_call code then Funcs.user_code () else code in
  let key = ("eva" :: Wire.to_string eva :: Funcs.name entry :: string_of_bool library :: run.common_key) @ List.map run.fingerprint code in
  let places = List.concat_map Fingerprint.places code in
  let finish result =
    part "eva" (Wire.extend result [ ("entry", Wire.string (Funcs.name entry)); ("library", Wire.bool library) ]);
    on_result result
  in
  match Proof_cache.find_placed run.cache ~key ~places with
  | Some result -> finish result
  | None ->
    let analyse () =
      Eva_run.forget_all_but code;
      Eva_run.compute eva ~entry ~library;
      Eva_run.report ~library
    in
    Worker_pool.add run.pool ~seconds:(float (Wire.get_int "seconds" eva)) analyse ~on_result:(fun outcome ->
        Result.iter (Proof_cache.store_placed run.cache ~key ~places) outcome;
        finish (or_failure outcome))

(* Eva starts from the program's entry point, then in waves from each function
   that no run has entered and that no other such function calls. *)
let start_eva run eva ~on_alarms =
  let settled = Hashtbl.create 64 in
  let note entry result =
    List.iter (fun name -> Hashtbl.replace settled name ()) (Funcs.name entry :: Wire.get_strings "reached" result);
    on_alarms (Wire.get_list "alarms" result)
  in
  let rec wave () =
    let is_left kf = List.memq kf run.scope.functions && not (Hashtbl.mem settled (Funcs.name kf) || Funcs.is_generated kf) in
    let groups = List.filter (( <> ) []) (List.map (List.filter is_left) run.scope.groups) in
    let called_from_outside group = List.filter (fun callee -> not (List.memq callee group)) (List.concat_map Calls.callees group) in
    let called = Kernel_function.Set.of_list (List.concat_map called_from_outside groups) in
    let roots = List.filter (fun group -> not (List.exists (fun kf -> Kernel_function.Set.mem kf called) group)) groups in
    let waiting = ref (List.length roots) in
    let start group =
      let entry = List.hd group in
      run_eva run eva ~entry ~library:true ~on_result:(fun result ->
          note entry result;
          decr waiting;
          if !waiting = 0 then wave ())
    in
    List.iter start roots
  in
  let reaches_scope kf = Funcs.is_user_code kf && List.exists (fun f -> List.memq f run.scope.functions) (Calls.closure [ kf ]) in
  let entry =
    match Wire.find_string "entry" eva with
    | Some name -> Some (Funcs.find name)
    | None when Wire.get_bool "library_only" eva -> None
    | None -> Option.bind (Funcs.find_opt "main") (fun main -> if reaches_scope main then Some main else None)
  in
  match entry with
  | None -> wave ()
  | Some entry ->
    run_eva run eva ~entry ~library:false ~on_result:(fun result ->
        note entry result;
        wave ())

(* An alarm that has no guard gets one, so that WP may discharge it. *)
let start_twins run wp settings ~alarms ~guards =
  let start kf =
    let name = Funcs.name kf in
    let lacks_guard alarm = Wire.get_string "function" alarm = name && not (Hashtbl.mem guards (Wire.get_string "marker" alarm)) in
    match Basics.unique_by (Wire.member "marker") (List.filter lacks_guard alarms) with
    | [] -> ()
    | orphans ->
      let key = ("twins" :: Wire.to_string wp :: run.fingerprint kf :: run.common_key) @ List.map (Wire.get_string "marker") orphans in
      let places = Fingerprint.places kf in
      let finish result = part "twins" (Wire.extend result [ ("function", Wire.string name) ]) in
      (match Proof_cache.find_placed run.cache ~key ~places with
      | Some result -> finish (from_cache result)
      | None ->
        Worker_pool.add run.pool
          (fun () -> Proof.of_twins (Goals.options wp) (Lazy.force settings) kf orphans)
          ~on_result:(Result.iter (fun result ->
               if Proof.is_settled result then Proof_cache.store_placed run.cache ~key ~places result;
               finish result)))
  in
  List.iter start run.scope.functions

let prepare request =
  if Wire.get_bool "strict_unsigned" request then Kernel.UnsignedOverflow.on ();
  let prepared = List.concat_map (fun step -> step request) (List.of_seq (Queue.to_seq preparations)) in
  List.iter Calls.make_direct (Funcs.user_code ());
  prepared

(* Each major collection copies the pages shared with the parent. *)
let collect_rarely () = Gc.set { (Gc.get ()) with space_overhead = 200 }

let verify request =
  collect_rarely ();
  let prepared = prepare request in
  let scope = Scope_facts.of_request request and width = Wire.get_int "workers" request in
  let wp = Wire.find "wp" request and eva = Wire.find "eva" request and theory = Fingerprint.theory () in
  Option.iter (fun eva -> Option.iter (fun name -> ignore (Funcs.find name)) (Wire.find_string "entry" eva)) eva;
  let run =
    {
      request;
      scope;
      pool = Worker_pool.create ~width;
      cache = Proof_cache.of_json (Wire.member "cache" request);
      fingerprint = Kernel_function.Hashtbl.(let known = create 64 in fun kf -> memo known kf Fingerprint.exact);
      common_key = [ theory; Load.configuration (); string_of_bool (Kernel.UnsignedOverflow.get ()) ];
    }
  in
  let findings = List.map (fun kf -> (kf, Scope_facts.function_findings scope kf)) scope.functions in
  (* All that describes the program as written comes first: WP has the kernel invent contracts. *)
  let described = Wire.list (Scope_facts.describe scope ~theory) scope.functions in
  let shared_findings = Scope_facts.shared_findings scope in
  List.iter (fun kf -> ignore (run.fingerprint kf)) scope.functions;
  if Option.is_some eva && Option.fold ~none:false ~some:(fun wp -> not (Goals.options wp).trust_invented_frames) wp then
    Wire.refuse "Eva needs the frames that the kernel invents";
  (* WP reads the whole program first, and gives up on what it lacks anywhere, such as [long double]. *)
  let wp, wp_failure = match Option.iter Goals.configure wp with () -> (wp, None) | exception (Log.FeatureRequest _ as e) -> (None, Some (Worker.explain e)) in
  let proofs = Option.fold ~none:[] ~some:(plan_proofs run ~findings) wp in
  let to_prove = List.length (List.filter (fun proof -> Option.is_none proof.cached) proofs) in
  if to_prove > 0 then Request.require_warm ();
  let lemma proof = List.assoc_opt "lemma" proof.subject in
  part "scope"
    (Wire.obj
       ([
          ("functions", described);
          ("lemmas", `List (List.filter_map lemma proofs));
          ("findings", Wire.list Finding.json (List.concat_map snd findings @ shared_findings));
          ("unsupported_guards", Wire.list Wire.string Compat.unsupported_guards);
          ("messages", Diagnostics.drain ());
        ]
       @ prepared));
  let give_up why kf = part "proof" (Wire.extend (failure why) [ ("function", Wire.string (Funcs.name kf)) ]) in
  Option.iter (fun why -> List.iter (give_up why) scope.functions) wp_failure;
  let alarms = ref [] and guards = Hashtbl.create 64 in
  let settings wp = lazy (Solver.settings wp ~slots:(max (min 2 width) (width / max 1 to_prove)) run.cache) in
  let on_proof _ result = List.iter (fun goal -> Hashtbl.replace guards (Wire.get_string "marker" goal) ()) (Wire.get_list "goals" result) in
  Queue.iter (fun step -> step request run.pool) side_tasks;
  Option.iter (start_eva run ~on_alarms:(fun found -> alarms := found @ !alarms)) eva;
  Option.iter (fun wp -> start_proofs run wp (settings wp) proofs ~on_proof) wp;
  Worker_pool.run run.pool;
  Option.iter (fun wp -> if Wire.get_bool "rte" wp then start_twins run wp (settings wp) ~alarms:!alarms ~guards) wp;
  Worker_pool.run run.pool;
  `Assoc []

let () = Request.register "verify" Request.Forked verify
