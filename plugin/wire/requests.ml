type mode = Direct | Forked | Unannotated | Query | Resident of (Wire.t -> unit)
type t = { mode : mode; handler : Wire.t -> Wire.t }

let annotations request = Option.value (Wire.find "annotations" Decode.entries request) ~default:[]

let load request =
  match Load.load (Decode.load request) with
  | Ok () ->
    Macros.index ();
    Replies.loaded ()
  (* An error reply has only a text, so the details travel as JSON in it. *)
  | Error failure -> raise (Refusal.Refused (Wire.to_string (Replies.load_failure failure)))

let verify request =
  let report part = Worker.emit (Wire.to_string (Encode_facts.part part)) in
  Passes.verify (Decode.plan request) (annotations request) ~workers:(Wire.get_int "workers" request)
    (Wire.get "cache" Decode.cache request) ~report;
  Wire.obj []

let fit request =
  Wire.list Replies.fit
    (Injection.fit ~positions:(Wire.get_bool "positions" request) (Wire.get "entries" Decode.entries request))

let standing _ =
  ignore (Passes.prepare Plan.nothing);
  Replies.standing (Standing.compute ())

let infer request = Replies.proposal (Proposal.infer (Decode.inference request))

let snapshot request =
  let injected = Wire.get "injected" Decode.entries request in
  Snapshot.configure_variadics injected;
  let loaded = load request in
  Replies.snapshot ~loaded (Snapshot.save injected ~output:(Wire.get_string "output" request))

let table =
  [
    ("load", Direct, load);
    ("verify", Unannotated, verify);
    ("fit", Forked, fit);
    ("standing", Forked, standing);
    ("infer", Forked, infer);
    ("snapshot", Forked, snapshot);
    ("sequents", Forked, Questions.sequents);
    ("symbols", Query, Questions.symbols);
    ("extract", Query, Questions.extract);
    ("context", Query, Questions.context);
    ("reaches", Query, Questions.reaches);
    ("eva_question", Resident Questions.run_eva, Questions.eva);
  ]

let find wanted =
  List.find_map (fun (name, mode, handler) -> if name = wanted then Some { mode; handler } else None) table
