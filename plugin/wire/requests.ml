type mode = Direct | Forked | Unannotated | Query | Resident of (Wire.t -> unit)
type t = { mode : mode; handler : Wire.t -> Wire.t }

let load request =
  match Load.load (Decode.load request) with
  | Ok () ->
    Macros.index ();
    Replies.loaded ()
  (* An error reply has only a text, so the details travel as JSON in it. *)
  | Error failure -> raise (Refusal.Refused (Wire.to_string (Replies.load_failure failure)))

let verify request =
  let report part = Worker.emit (Wire.to_string (Encode_facts.part part)) in
  Passes.verify (Decode.plan request) (Decode.annotations request) ~workers:(Wire.get_int "workers" request)
    (Wire.get "cache" Decode.cache request) ~report;
  Wire.obj []

let standing _ =
  ignore (Passes.prepare Plan.nothing);
  Encode_standing.reply (Standing.compute ())

let table =
  [
    ("load", Direct, load);
    ("verify", Unannotated, verify);
    ("fit", Forked, Annotation_wire.fit);
    ("standing", Forked, standing);
    ("infer", Forked, Proposals.infer);
    ("snapshot", Forked, Proposals.snapshot ~load);
    ("sequents", Forked, Questions.sequents);
    ("symbols", Query, Questions.symbols);
    ("extract", Query, Questions.extract);
    ("context", Query, Questions.context);
    ("reaches", Query, Questions.reaches);
    ("eva_question", Resident Questions.run_eva, Questions.eva);
  ]

let find wanted =
  List.find_map (fun (name, mode, handler) -> if name = wanted then Some { mode; handler } else None) table
