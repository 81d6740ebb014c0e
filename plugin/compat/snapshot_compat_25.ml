let save path = Project.save_all (Filepath.Normalized.of_string path)
