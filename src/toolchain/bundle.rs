//! Joins the plug-in's modules into one compilation unit. That takes one run of the compiler, and keeps their
//! names apart from Frama-C's own.

use super::setup::module_order::modules_named;
use std::collections::BTreeMap;

/// Each file of `plugin/`, by its path there.
pub const SOURCES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/plugin_sources.rs"));

type Source<'a> = (&'a str, &'a str);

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
/// together are the string `Libc_data.text`, as in `plugin/libc/dune`.
pub fn bundle(sources: &[Source], generation: u32) -> String {
    let data: String = sources.iter().filter(|(path, _)| path.ends_with(".acsl")).map(|(_, text)| *text).collect();
    let data = format!("let text = {{|{data}|}}");
    let sources = [sources, &[("libc/libc_data.ml", &data)]].concat();
    let find = |wanted: String| sources.iter().copied().find(|(path, _)| *path == wanted);
    let mut pending = BTreeMap::new();
    for &interface in &sources {
        let Some(stem) = interface.0.strip_suffix(".mli") else { continue };
        let implementation = find(format!("{stem}.ml")).or_else(|| find(format!("{stem}_{generation}.ml")));
        let name = stem.rsplit('/').next().unwrap_or(stem);
        pending.insert(name[..1].to_uppercase() + &name[1..], [interface, implementation.unwrap_or((stem, ""))]);
    }
    let mut out = find("prelude.ml".into()).map(|(_, text)| text.to_owned()).unwrap_or_default();
    // A module that is used before its definition is then empty, and cannot be taken for one of Frama-C's.
    let empty: String = pending.keys().map(|name| format!(" module {name} = struct end")).collect();
    out += &format!("open struct [@@@warning \"-60\"]{empty} end [@@warning \"-33-66\"]\n");
    while let Some(name) = pending.keys().next().cloned() {
        emit(&name, &mut pending, &mut out);
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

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
        assert!(text.contains(" module A = struct end module B = struct end module Z = struct end end"));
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
