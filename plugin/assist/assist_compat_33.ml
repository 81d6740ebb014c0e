let save path = Project.save_all (Filepath.of_string path)
let as_const typ = Ast_types.add_attributes [ ("const", []) ] typ
let gives_counterexamples = true
