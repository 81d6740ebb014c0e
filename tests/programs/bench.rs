//! A copy of one folder with a server in it. Tests hand these on, so that each does not pay for a start of Frama-C.

use crate::program::files_below;
use crate::support::{Client, Project, fixture};
use std::sync::Mutex;

pub struct Bench {
    folder: String,
    client: Option<Client>,
    pub project: Project,
}

static IDLE: Mutex<Vec<Bench>> = Mutex::new(Vec::new());

impl Bench {
    fn new(folder: &str) -> Self {
        let (project, root) = (Project::new(&[]), fixture(folder));
        for path in files_below(&root) {
            project.write(path.strip_prefix(&root).unwrap().to_str().unwrap(), std::fs::read(&path).unwrap());
        }
        Self { folder: folder.into(), client: None, project }
    }

    pub fn client(&mut self) -> &mut Client {
        self.client.get_or_insert_with(|| self.project.serve(&[]))
    }
}

/// The bench of a test that fails is not used again.
pub fn with_bench(folder: &str, test: impl FnOnce(&mut Bench)) {
    let idle = IDLE.lock().unwrap().pop();
    let mut bench = idle.filter(|bench| bench.folder == folder).unwrap_or_else(|| Bench::new(folder));
    test(&mut bench);
    IDLE.lock().unwrap().push(bench);
}

pub fn close_all() {
    IDLE.lock().unwrap().clear();
}
