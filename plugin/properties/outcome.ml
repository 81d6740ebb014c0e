open Cil_types

type failure = { owner : string; place : Place.t option; what : string; reason : string }

type report = {
  instances : int;
  failures : failure list;
  vacuous : string option;
  unchecked : string option;
  note : string option;
  bodies : string list;
  contracts : string list;
}

type t = {
  instances : int;
  failures : (Instance.site * string) list;
  vacuous : string option;
  unchecked : string option;
  note : string option;
  bodies : kernel_function list;
  contracts : kernel_function list;
}

let empty =
  { instances = 0; failures = []; vacuous = None; unchecked = None; note = None; bodies = []; contracts = [] }

let failure (({ owner; loc; what } : Instance.site), reason) =
  { owner = Funcs.name owner; place = Place.of_loc loc; what; reason }

let report ({ instances; failures; vacuous; unchecked; note; bodies; contracts } : t) : report =
  let names functions = List.sort_uniq compare (List.map Funcs.name functions) in
  let failures = Basics.unique_by Fun.id (List.map failure failures) in
  { instances; failures; vacuous; unchecked; note; bodies = names bodies; contracts = names contracts }
