let save path = Project.save_all (Filepath.of_string path)
let as_const typ = Ast_types.add_attributes [ ("const", []) ] typ
let gives_counterexamples = true

let enable_probes ~why3_config =
  Wp.Wp_parameters.CounterExamples.set true;
  Wp.Wp_parameters.Why3ExtraConfig.set [ why3_config ]
