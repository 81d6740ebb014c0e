let save path = Project.save_all (Filepath.of_string path)
