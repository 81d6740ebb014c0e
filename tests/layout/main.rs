//! The shape of `src/`: imports run one way, and the verdict is pure.

mod trusted_base;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// A module may import only those that come after it. Each row is a layer of `docs/architecture.md`.
const LAYERS: &[&[&str]] = &[
    &["cli", "mcp"],
    &["tools"],
    &["report", "evidence", "patch"],
    &["session"],
    &["runtime", "toolchain", "scratch"],
    &["step", "child"],
    &["judgement"],
    &["gate"],
    &["present"],
    &["verdict", "source_text"],
    PLAIN_DATA,
];
const PLAIN_DATA: &[&str] =
    &["facts", "plan", "glob", "digest", "writes", "paths", "c_text", "failure", "json", "words", "log_commands"];

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn rust_files(path: &Path) -> Vec<PathBuf> {
    match std::fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| rust_files(&entry.unwrap().path())).collect(),
        Err(_) => Some(path.with_extension("rs")).filter(|file| file.is_file()).into_iter().collect(),
    }
}

/// Each file of the module, without its comment lines.
fn code_of(module: &str) -> Vec<(PathBuf, String)> {
    let code = |file: PathBuf| {
        let text = std::fs::read_to_string(&file).unwrap();
        (file, text.lines().filter(|line| !line.trim_start().starts_with("//")).collect::<Vec<_>>().join("\n"))
    };
    rust_files(&src().join(module)).into_iter().map(code).collect()
}

/// The first name of each path that follows `root`, as in `crate::a::b` and `crate::{a::{b, c}, d}`.
fn named_after<'a>(root: &str, code: &'a str) -> BTreeSet<&'a str> {
    let first_name = |path: &'a str| path.trim_start().split(|c: char| !c.is_alphanumeric() && c != '_').next();
    let mut names = BTreeSet::new();
    for path in code.split(root).skip(1) {
        names.extend(first_name(path));
        let mut depth = 0;
        for (at, c) in path.char_indices().take_while(|_| path.starts_with('{')) {
            depth += i32::from(c == '{') - i32::from(c == '}');
            match (c, depth) {
                (_, 0) => break,
                ('{' | ',', 1) => names.extend(first_name(&path[at + 1..])),
                _ => {}
            }
        }
    }
    names.remove("");
    names
}

fn imports<'a>(file: &Path, code: &'a str) -> BTreeSet<&'a str> {
    let depth = file.strip_prefix(src()).unwrap().components().count() - usize::from(file.ends_with("mod.rs"));
    let through_super = named_after(&"super::".repeat(depth), code);
    let is_module = |name: &&str| LAYERS.concat().contains(name);
    named_after("crate::", code).into_iter().chain(through_super.into_iter().filter(is_module)).collect()
}

#[test]
fn every_spelling_of_an_import_is_seen() {
    let code = "use crate::{a::{x, y}, b,\n c::z}; fn f(_: crate::d::T, e: u8) {}";
    assert_eq!(named_after("crate::", code), BTreeSet::from(["a", "b", "c", "d"]));
    assert_eq!(imports(&src().join("verdict/goals.rs"), "use super::super::session::S;"), BTreeSet::from(["session"]));
}

#[test]
fn every_module_has_a_layer() {
    let stem = |entry: std::fs::DirEntry| entry.path().file_stem().unwrap().to_string_lossy().into_owned();
    let modules: BTreeSet<String> = std::fs::read_dir(src()).unwrap().flatten().map(stem).collect();
    assert_eq!(modules, LAYERS.concat().into_iter().chain(["lib", "main"]).map(String::from).collect());
}

#[test]
fn imports_run_downwards() {
    let order = LAYERS.concat();
    for (rank, module) in order.iter().enumerate() {
        for (file, code) in code_of(module) {
            let upwards: Vec<_> =
                imports(&file, &code).into_iter().filter(|name| order[..rank].contains(name)).collect();
            assert!(upwards.is_empty(), "{} imports {upwards:?}, above it", file.display());
        }
    }
}

#[test]
fn judging_and_presenting_are_pure() {
    const PURE: [&str; 5] = ["judgement", "gate", "present", "verdict", "source_text"];
    for (file, code) in PURE.into_iter().flat_map(code_of) {
        let is_pure = |name: &&str| {
            PURE.contains(name) || (PLAIN_DATA.contains(name) && !["paths", "writes", "glob"].contains(name))
        };
        assert!(imports(&file, &code).iter().all(is_pure), "{} imports more than plain data", file.display());
        let of_std = named_after("std::", &code);
        for outside in ["fs", "io", "env", "process", "net", "os", "path", "time", "thread"] {
            assert!(!of_std.contains(outside), "{} uses std::{outside}", file.display());
        }
        assert!(!code.contains("nix::") && !code.contains("println!"), "{} does I/O", file.display());
    }
}
