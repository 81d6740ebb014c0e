let save path = Project.save_all (Filepath.Normalized.of_string path)
let as_const typ = Cil.typeAddAttributes [ Cil_types.Attr ("const", []) ] typ
let gives_counterexamples = false

let enable_probes ~why3_config:_ = ()
