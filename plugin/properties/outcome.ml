open Cil_types

type t = {
  instances : int;
  failures : (Instance.site * string) list;
  vacuous : string option;
  unchecked : string option;
  note : string option;
  bodies : kernel_function list;
  contracts : kernel_function list;
}

let empty = { instances = 0; failures = []; vacuous = None; unchecked = None; note = None; bodies = []; contracts = [] }

let json outcome =
  let names functions = Wire.list Wire.string (List.sort_uniq compare (List.map Funcs.name functions)) in
  let failures = List.map (fun (site, reason) -> Instance.failure_json site reason) outcome.failures in
  Wire.obj
    [
      ("instances", Wire.int outcome.instances);
      ("failures", `List (Basics.unique_by Fun.id failures));
      ("vacuous", Wire.option Wire.string outcome.vacuous);
      ("unchecked", Wire.option Wire.string outcome.unchecked);
      ("note", Wire.option Wire.string outcome.note);
      ("bodies", names outcome.bodies);
      ("contracts", names outcome.contracts);
    ]

let start pool ?seconds ~name analyse =
  let report result =
    let fields = match result with Ok fields -> fields | Error text -> Wire.obj [ ("error", Wire.string text) ] in
    Worker.emit (`Assoc [ ("property", Wire.extend fields [ ("name", Wire.string name) ]) ])
  in
  Worker_pool.add pool ?seconds (fun () -> json (analyse ())) ~on_result:report
