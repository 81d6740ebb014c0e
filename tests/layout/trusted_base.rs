//! `docs/trusted-base.md` lists every trusted file. `UPDATE_DOCS=1` rewrites its tables.

use std::path::{Path, PathBuf};

const PAGE: &str = "docs/trusted-base.md";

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

fn quoted(text: &str) -> impl Iterator<Item = &Path> {
    text.split('`').skip(1).step_by(2).map(Path::new)
}

/// The places that a section's `In` line names.
fn places(section: &str) -> Vec<&Path> {
    let line = section.lines().find_map(|line| line.strip_prefix("In "));
    line.map_or_else(Vec::new, |line| quoted(line.split(". ").next().unwrap()).collect())
}

/// Every place that the page names, as trusted or not.
fn all_places(page: &str) -> Vec<&Path> {
    let untrusted = page.split("\n## ").find(|section| section.starts_with("What is not trusted")).unwrap();
    let rows = untrusted.lines().filter_map(|row| row.split('|').nth(1));
    rows.flat_map(quoted).chain(page.split("\n## ").flat_map(places)).collect()
}

fn length(file: &Path) -> usize {
    read(file).split("#[cfg(test)]\nmod tests {").next().unwrap().lines().count()
}

/// Of two generations' versions, the longer stands for both.
fn is_counted(file: &Path) -> bool {
    let name = file.to_string_lossy();
    match (name.strip_suffix("_25.ml"), name.strip_suffix("_33.ml")) {
        (Some(stem), _) => length(file) > length(Path::new(&format!("{stem}_33.ml"))),
        (_, Some(stem)) => length(file) >= length(Path::new(&format!("{stem}_25.ml"))),
        _ => true,
    }
}

/// The page with each section's table made anew from its places.
fn current_page() -> String {
    let (page, mut always, mut total) = (read(Path::new(PAGE)), 0, 0);
    let (all, mut sections) = (all_places(&page), page.split("\n## "));
    let (opening, mut body) = (sections.next().unwrap(), String::new());
    for section in sections {
        if places(section).is_empty() {
            body += &format!("\n## {section}");
            continue;
        }
        assert!(section.contains("\nTested by "), "no tests are named for {section}");
        let head = section.split("\n| ").next().unwrap().trim_end();
        body += &format!("\n## {head}\n\n| File | Lines | Trusted for |\n|---|---|---|\n");
        for place in places(section) {
            let is_elsewhere = |file: &Path| {
                all.iter().any(|other| *other != place && other.starts_with(place) && file.starts_with(other))
            };
            for file in sources(place).into_iter().filter(|file| is_counted(file) && !is_elsewhere(file)) {
                let lines = length(&file);
                body += &format!("| `{}` | {lines} | {} |\n", file.display(), purpose(&file));
                total += lines;
                always += if head.contains("Every verdict rests on it") { lines } else { 0 };
            }
        }
    }
    let [before, _, between, _, after] = opening.split("**").collect::<Vec<_>>()[..] else {
        panic!("{PAGE} must open with two figures in bold")
    };
    format!("{before}**{always} lines**{between}**{total} lines**{after}{body}")
}

#[test]
fn the_page_is_true() {
    let page = current_page();
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(root().join(PAGE), &page).unwrap();
    }
    assert!(page == read(Path::new(PAGE)), "{PAGE} is out of date: run UPDATE_DOCS=1 cargo test --test layout");
}

#[test]
fn it_leaves_out_nothing_that_judges() {
    let page = read(Path::new(PAGE));
    let all = all_places(&page);
    for place in &all {
        assert!(root().join(place).exists(), "{} is gone", place.display());
        assert_eq!(all.iter().filter(|other| *other == place).count(), 1, "{} is named twice", place.display());
    }
    for place in ["plugin", "src/verdict", "src/judgement", "src/gate", "src/facts", "src/plan", "src/evidence"] {
        let is_code = |file: &PathBuf| !file.starts_with("plugin/_build") && !file.ends_with("embed.rs");
        for file in sources(Path::new(place)).into_iter().filter(is_code) {
            assert!(all.iter().any(|place| file.starts_with(place)), "{} is in no place", file.display());
        }
    }
}

/// The words of the code in `inside` that name a module of `outside`, each with its file.
fn imports(inside: &[&str], outside: &[&str]) -> Vec<(PathBuf, String)> {
    let files = |places: &[&str]| places.iter().flat_map(|name| sources(&Path::new("plugin").join(name))).collect();
    let (inside, outside): (Vec<PathBuf>, Vec<PathBuf>) = (files(inside), files(outside));
    let name = |file: &PathBuf| {
        let stem = file.file_stem().unwrap().to_string_lossy();
        format!("{}{}.", stem[..1].to_uppercase(), &stem[1..])
    };
    let forbidden: Vec<String> = outside
        .iter()
        .filter(|file| file.extension().is_some_and(|it| it == "ml"))
        .map(name)
        .chain(["Yojson.".into(), "Json.".into()])
        .collect();
    let mut found = Vec::new();
    for file in inside {
        let text = read(&file);
        let is_import = |word: &&str| {
            forbidden
                .iter()
                .any(|name| word.starts_with(name) && !text.contains(&format!("module {} =", &name[..name.len() - 1])))
        };
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_' && c != '.');
        found.extend(words.filter(is_import).map(|word| (file.clone(), word.to_owned())));
    }
    found
}

const EXTENSIONS: [&str; 3] = ["casts", "libc", "heap"];

#[test]
fn the_kernel_sees_no_json_and_nothing_that_only_displays() {
    let inside = ["kernel", "lean", "properties", "annotate", "fingerprint", "eva", "strategies"];
    assert_eq!(imports(&[&inside[..], &EXTENSIONS].concat(), &["wire", "inspect"]), []);
}

#[test]
fn the_kernel_never_imports_assist() {
    assert_eq!(imports(&[&["kernel"], &EXTENSIONS[..]].concat(), &["assist"]), []);
}

#[test]
fn an_extension_of_the_model_runs_only_where_it_is_needed() {
    let gateway = Path::new("plugin/kernel/model/model_extensions.ml");
    let (text, found) = (read(gateway), imports(&["passes.ml", "kernel", "compat"], &EXTENSIONS));
    assert!(found.len() > 10);
    for (file, word) in found {
        assert_eq!(file, gateway, "it uses {word}");
        let is_gated = |line: &str| line.contains("~otherwise") && line.contains("(fun () ->");
        assert!(word.ends_with(".forget") || text.lines().filter(|line| line.contains(&word)).all(is_gated), "{word}");
    }
}
