//! Joins the plug-in's modules into one compilation unit. That takes one run of the compiler, and keeps their
//! names apart from Frama-C's own.

use std::collections::{BTreeMap, BTreeSet};

/// Each file of `plugin/`, by its path there.
pub const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/plugin_sources.rs"));

type Source<'a> = (&'a str, &'a str);

/// The words that start a module path, outside comments and strings.
fn modules_named(text: &str) -> BTreeSet<&str> {
    let (bytes, mut found, mut at, mut depth) = (text.as_bytes(), BTreeSet::new(), 0, 0);
    let past = |from: usize, end: &str| text[from..].find(end).map_or(text.len(), |offset| from + offset + end.len());
    while at < bytes.len() {
        at = match &bytes[at..] {
            [b'(', b'*', ..] => (depth += 1, at + 2).1,
            [b'*', b')', ..] if depth > 0 => (depth -= 1, at + 2).1,
            _ if depth > 0 => at + 1,
            [b'\'', b'"', b'\'', ..] => at + 3,
            [b'{', b'|', ..] => past(at, "|}"),
            [b'"', ..] => {
                let mut end = at + 1;
                while end < bytes.len() && bytes[end] != b'"' {
                    end += if bytes[end] == b'\\' { 2 } else { 1 };
                }
                end + 1
            }
            [first, ..] if first.is_ascii_alphabetic() => {
                let end =
                    at + bytes[at..].iter().take_while(|byte| byte.is_ascii_alphanumeric() || **byte == b'_').count();
                let follows_module = at >= 1 && bytes[at - 1] == b'.' && {
                    let before = text[..at - 1].rsplit(|c: char| !c.is_ascii_alphanumeric() && c != '_').next();
                    before.is_some_and(|word| word.starts_with(|c: char| c.is_ascii_uppercase()))
                };
                let is_opened = text[..at].ends_with("open ") || text[..at].ends_with("include ");
                let line = text[..at].rsplit('\n').next().unwrap_or_default().trim_start();
                let is_opened = is_opened || (line.starts_with("module ") && line.ends_with("= "));
                if first.is_ascii_uppercase() && !follows_module && (is_opened || bytes.get(end) == Some(&b'.')) {
                    found.insert(&text[at..end]);
                }
                end
            }
            _ => at + 1,
        };
    }
    found
}

fn emit<'a>(name: &str, pending: &mut BTreeMap<String, [Source<'a>; 2]>, out: &mut String) {
    let Some([(interface_path, interface), (path, implementation)]) = pending.remove(name) else { return };
    for used in modules_named(interface).union(&modules_named(implementation)) {
        emit(used, pending, out);
    }
    *out += &format!(
        "module {name} : sig\n# 1 \"plugin/{interface_path}\"\n{interface}\nend = struct\n# 1 \"plugin/{path}\"\n{implementation}\nend\n"
    );
}

/// Each `.mli` is a module; `x_25.ml` is the implementation of `x.mli` for that generation. The `.acsl` files
/// together are the string `Libc_data.text`, as in `plugin/kernel/libc/dune`.
pub fn bundle(sources: &[Source], generation: u32) -> String {
    let data: String = sources.iter().filter(|(path, _)| path.ends_with(".acsl")).map(|(_, text)| *text).collect();
    let data = format!("let text = {{|{data}|}}");
    let sources = [sources, &[("kernel/libc/libc_data.ml", &data)]].concat();
    let find = |wanted: String| sources.iter().copied().find(|(path, _)| *path == wanted);
    let mut pending = BTreeMap::new();
    for &interface in &sources {
        let Some(stem) = interface.0.strip_suffix(".mli") else { continue };
        let implementation = find(format!("{stem}.ml")).or_else(|| find(format!("{stem}_{generation}.ml")));
        let name = stem.rsplit('/').next().unwrap_or(stem);
        pending.insert(name[..1].to_uppercase() + &name[1..], [interface, implementation.unwrap_or((stem, ""))]);
    }
    let mut out = find("prelude.ml".into()).map(|(_, text)| text.to_owned()).unwrap_or_default();
    while let Some(name) = pending.keys().next().cloned() {
        emit(&name, &mut pending, &mut out);
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_alias_names_its_module() {
        assert_eq!(modules_named("module Short = Long_name\nlet x = Some 1"), BTreeSet::from(["Long_name"]));
    }

    #[test]
    fn a_module_follows_those_it_uses() {
        let sources = [
            ("a.mli", "(* Z.t *)"),
            ("a.ml", "let x = (v.B.f, Wp.Z.g, \"Z.h\")"),
            ("dir/b.mli", ""),
            ("dir/b_25.ml", "old"),
            ("dir/b_33.ml", "new"),
            ("z.mli", ""),
            ("z.ml", ""),
        ];
        let text = bundle(&sources, 33);
        let order: Vec<&str> =
            text.lines().filter_map(|line| line.strip_prefix("module ")).map(|line| &line[..1]).collect();
        assert_eq!(order, ["B", "A", "Z"]);
        assert!(text.contains("new") && !text.contains("old"));
    }

    #[test]
    fn every_module_has_an_interface() {
        for (path, _) in SOURCES.iter().filter(|(path, _)| path.ends_with(".ml") && *path != "prelude.ml") {
            let stem = path.trim_end_matches(".ml").trim_end_matches("_25").trim_end_matches("_33");
            assert!(SOURCES.iter().any(|(other, _)| *other == format!("{stem}.mli")), "{path}");
        }
    }
}
