//! A plug-in that has the `meta` keyword already expands it. The real MetAcsl is packaged for neither generation.

use crate::support::{Project, assert_proved, codes, fixture, generation, toolchain};
use serde_json::Value;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

/// A `frama-c` in the project that loads the stand-in before any other module.
fn install_stand_in(project: &Project) {
    let library = Command::new("frama-c").arg("-print-libpath").output().unwrap().stdout;
    let library = String::from_utf8(library).unwrap();
    let (register, on_main, flags) = match generation() {
        25 => ("Acsl_extension.register_global", "Db.Main.extend", ["-package", "zarith", "-I", library.trim()]),
        _ => (
            "Acsl_extension.register_global ~plugin:\"meta\"",
            "Boot.Main.extend",
            ["-package", "frama-c.kernel", "-open", "Frama_c_kernel"],
        ),
    };
    let source = std::fs::read_to_string(fixture("properties/stand_in.ml")).unwrap();
    project.write("stand_in.ml", source.replace("REGISTER", register).replace("ON_MAIN", on_main));
    let mut compile = Command::new("ocamlfind");
    compile.args(["ocamlopt", "-shared", "-o", "stand_in.cmxs"]).args(flags).arg("stand_in.ml");
    assert!(compile.current_dir(project.path("")).status().unwrap().success());
    let module = project.path("stand_in.cmxs");
    let script =
        "#!/bin/sh\n[ \"$1\" = -no-autoload-plugins ] && set -- -load-module MODULE \"$@\"\nexec frama-c \"$@\"\n";
    project.write("wrapper", script.replace("MODULE", module.to_str().unwrap()));
    std::fs::set_permissions(project.path("wrapper"), std::fs::Permissions::from_mode(0o755)).unwrap();
}

#[test]
fn an_installed_plug_in_keeps_its_keyword_and_its_instances_are_proved() {
    let project = Project::new(&[]);
    install_stand_in(&project);
    let check = |level: &str, flags: &[&str]| -> Value {
        let functions = format!("void reset(void) {{ level = 1; }}\nvoid lower(void) {{ level = {level}; }}\n");
        project
            .write("a.c", format!("int level;\n{functions}/*@ meta positive, level > 0; meta natural, level >= 0; */"));
        let plugin = toolchain()["plugin"]["path"].as_str().unwrap();
        project.check(&[&["a.c", "--frama-c", "./wrapper", "--plugin", plugin, "--timeout", "1"], flags].concat())
    };
    let holding = check("2", &[]);
    assert_proved(&holding);
    assert_eq!(holding["properties"][0]["instances"], 2);
    assert_eq!(holding["properties"][1]["note"], "the installed MetAcsl expanded it");

    let broken = check("-1", &[]);
    assert_eq!(codes(&broken), ["PROPERTY_NOT_PROVED"; 2], "{broken:#}");
    assert_eq!(broken["properties"][0]["failures"][0]["function"], "lower");
    assert!(broken["properties"][1]["note"].as_str().unwrap().contains("assumes the property positive"), "{broken:#}");

    project.write("b.c", "void opaque(void);\nvoid leave(void) { opaque(); }\n");
    let uncovered = check("2", &["b.c"]);
    let failures = uncovered["properties"][0]["failures"].to_string();
    assert!(failures.contains("the installed MetAcsl makes no instance"), "{failures}");

    let partial = check("-1", &["--function", "reset"]);
    assert_proved(&partial);
    assert_eq!(partial["properties"][0]["status"], "unproved");
}
