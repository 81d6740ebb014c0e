//! How results name a target. Nothing here chooses one.

use super::target::{Origin, Target};

impl std::fmt::Display for Target {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let from = match self.from {
            Origin::Default => "the default",
            Origin::Machdep => "from machdep",
            Origin::CompilationDatabase => "from the compilation database",
            Origin::Cc => "from --cc",
        };
        let confirmed = self.confirmed_by.as_ref().map(|name| format!(", checked with {name}")).unwrap_or_default();
        write!(out, "{}; {} ({from}{confirmed})", self.machine, self.dialect)
    }
}
