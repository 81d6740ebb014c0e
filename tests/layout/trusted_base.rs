//! `docs/trusted-base.md` lists every trusted file. `UPDATE_DOCS=1` rewrites its tables.

use std::path::{Path, PathBuf};

const PAGE: &str = "docs/trusted-base.md";

/// Only these may have a bug that passes no wrong program.

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(root().join(path)).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn sources(path: &Path) -> Vec<PathBuf> {
    let Ok(entries) = std::fs::read_dir(root().join(path)) else {
        let is_source =
            path.extension().is_some_and(|extension| ["ml", "rs", "acsl"].iter().any(|known| extension == *known));
        return (is_source && !path.ends_with("tests.rs")).then(|| path.to_owned()).into_iter().collect();
    };
    let mut found: Vec<_> = entries.flat_map(|entry| sources(&path.join(entry.unwrap().file_name()))).collect();
    found.sort();
    found
}

/// The first sentence of the module's own description.
fn purpose(file: &Path) -> String {
    let stem = file.with_extension("").to_string_lossy().trim_end_matches("_25").trim_end_matches("_33").to_owned();
    let interface = PathBuf::from(stem + ".mli");
    let text = read(if root().join(&interface).exists() { &interface } else { file });
    let comment: String = match text.strip_prefix("(*") {
        Some(rest) => rest.trim_start_matches('*').split("*)").next().unwrap().into(),
        None => text
            .lines()
            .map_while(|line| line.strip_prefix("//!").or(line.strip_prefix("// ")))
            .collect::<Vec<_>>()
            .join(" "),
    };
    let line = comment.split_whitespace().collect::<Vec<_>>().join(" ");
    assert!(!line.is_empty(), "{} does not open with what it is for", file.display());
    let sentence = line.split(". ").next().unwrap().trim_end_matches('.').replace('|', "\\|");
    if file.starts_with("plugin") { sentence.replace(['[', ']'], "`") } else { sentence }
}

/// The page with each section's table made anew from the places that its `In` line names, and the files listed.
fn current_page() -> (String, Vec<PathBuf>) {
    let (page, mut listed, mut always, mut total) = (read(Path::new(PAGE)), Vec::new(), 0, 0);
    let mut sections = page.split("\n## ");
    let (opening, mut body) = (sections.next().unwrap(), String::new());
    for section in sections {
        let Some(places) = section.lines().find_map(|line| line.strip_prefix("In ")) else {
            body += &format!("\n## {section}");
            continue;
        };
        assert!(section.contains("\nTested by "), "no tests are named for {places}");
        body +=
            &format!("\n## {}\n| File | Lines | Trusted for |\n|---|---|---|\n", section.split("\n| ").next().unwrap());
        for place in places.split(". ").next().unwrap().split('`').skip(1).step_by(2) {
            assert!(root().join(place).exists(), "{place} is gone");
            for file in sources(Path::new(place)) {
                let lines = read(&file).split("#[cfg(test)]\nmod tests {").next().unwrap().lines().count();
                body += &format!("| `{}` | {lines} | {} |\n", file.display(), purpose(&file));
                total += lines;
                always += if places.contains("Every verdict rests on it") { lines } else { 0 };
                listed.push(file);
            }
        }
    }
    let [before, _, between, _, after] = opening.split("**").collect::<Vec<_>>()[..] else {
        panic!("{PAGE} must open with two figures in bold")
    };
    (format!("{before}**{always} lines**{between}**{total} lines**{after}{body}"), listed)
}

#[test]
fn the_page_is_true() {
    let (page, _) = current_page();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(root().join(PAGE), &page).unwrap();
    }
    assert!(page == read(Path::new(PAGE)), "{PAGE} is out of date: run UPDATE_DOCS=1 cargo test --test layout");
}

#[test]
fn it_leaves_out_nothing_that_judges() {
    let (_, listed) = current_page();
    let is_trusted =
        |file: &PathBuf| !UNTRUSTED_IN_PLUGIN.iter().any(|name| file.starts_with(format!("plugin/{name}")));
    for place in ["plugin", "src/verdict", "src/judgement", "src/gate", "src/facts", "src/plan", "src/evidence"] {
        for file in sources(Path::new(place)).into_iter().filter(is_trusted) {
            assert_eq!(listed.iter().filter(|known| **known == file).count(), 1, "{}", file.display());
        }
    }
}

#[test]
fn the_kernel_sees_no_json_and_nothing_that_only_displays() {
    let name = |file: PathBuf| {
        let stem = file.file_stem().unwrap().to_string_lossy();
        format!("{}{}.", stem[..1].to_uppercase(), &stem[1..])
    };
    let outside = ["plugin/wire", "plugin/inspect"].into_iter().flat_map(|place| sources(Path::new(place)));
    let forbidden: Vec<String> = outside.map(name).chain(["Yojson.".into(), "Json.".into()]).collect();
    let inside = ["kernel", "lean", "properties", "annotate", "fingerprint"];
    for file in inside.iter().flat_map(|name| sources(&Path::new("plugin").join(name))) {
        let text = read(&file);
        for word in text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.') {
            assert!(!forbidden.iter().any(|name| word.starts_with(name)), "{} uses {word}", file.display());
        }
    }
}
