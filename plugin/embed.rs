//! Cargo's build script: lists the plug-in's sources, so that the binary carries them.

use std::path::{Path, PathBuf};
use std::{env, fs, io};

fn sources(directory: &Path, found: &mut Vec<PathBuf>) -> io::Result<()> {
    for entry in fs::read_dir(directory)? {
        let path = entry?.path();
        if path.ends_with("_build") || path.ends_with("tests") {
            continue;
        }
        println!("cargo::rerun-if-changed={}", path.display());
        if path.is_dir() {
            sources(&path, found)?;
        } else if path.extension().is_some_and(|extension| ["ml", "mli", "acsl"].iter().any(|it| extension == *it)) {
            found.push(path);
        }
    }
    Ok(())
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let root = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("plugin");
    let mut paths = Vec::new();
    sources(&root, &mut paths)?;
    paths.sort();
    let mut table = String::from("&[\n");
    for path in paths {
        table += &format!("({:?}, include_str!({path:?})),\n", path.strip_prefix(&root)?);
    }
    fs::write(Path::new(&env::var("OUT_DIR")?).join("plugin_sources.rs"), table + "]")?;
    Ok(())
}
