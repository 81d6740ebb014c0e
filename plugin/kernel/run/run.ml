open Cil_types

type t = {
  advice : Advice.t;
  scope : Scope.t;
  share : Share.t;
  pool : Worker_pool.t;
  workers : int;
  cache : Proof_cache.t;
  shared : Proof_cache.t;
  theory : string;
  fingerprint : kernel_function -> string;
  obligations : kernel_function -> Obligations.t;
  common_key : string list;
}

let start advice plan ~workers cache =
  let scope = Scope.of_plan plan and theory = Fingerprint.theory () and known = Kernel_function.Hashtbl.create 64 in
  let fingerprint kf = Kernel_function.Hashtbl.memo known kf Fingerprint.exact in
  List.iter (fun kf -> ignore (fingerprint kf)) scope.functions;
  let common_key = [ theory; Load.configuration (); string_of_bool (Kernel.UnsignedOverflow.get ()) ] in
  let common_key = common_key @ Addresses.taken_statics () in
  let share = Share.of_plan plan scope.functions and shared = Proof_cache.for_one_run () in
  let obligations =
    Basics.memoised Kernel_function.get_id (fun kf -> Obligations.of_function (Scope.context scope kf))
  in
  let pool = Worker_pool.create ~width:workers in
  { advice; obligations; scope; share; pool; workers; cache; shared; theory; fingerprint; common_key }

let own_functions run = List.filter (fun kf -> Share.has run.share (Funcs.name kf)) run.scope.functions
let key_of settings = Marshal.to_string settings [ No_sharing ]
