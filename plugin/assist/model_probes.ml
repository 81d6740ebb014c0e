module Conf = Why3.Whyconf

(* WP keeps its probes only for a prover that has an alternative of this name. *)
let enable () =
  let config = Lazy.force Why3_bridge.config and file = Filename.temp_file "probes" ".conf" in
  let is_capturing (p : Conf.config_prover) = p.prover.prover_name = Why3_bridge.capturing_prover in
  let capturing = List.find is_capturing (Conf.Mprover.values (Conf.get_provers config)) in
  let fields =
    [
      ("name", Why3_bridge.capturing_prover);
      ("version", capturing.prover.prover_version);
      ("alternative", "counterexamples");
      ("command", capturing.command);
      ("driver", Compat.driver_file (Conf.get_main config) capturing);
    ]
  in
  let add section (key, value) = Why3.Rc.set_string section key value in
  let section = List.fold_left add Why3.Rc.empty_section fields in
  Why3.Rc.to_file file (Why3.Rc.set_simple_family Why3.Rc.empty "prover" [ section ]);
  Assist_compat.enable_probes ~why3_config:file
