//! A witness is replayed under gcc. It must trap there, break a loop clause, or end otherwise than the honest program.

use crate::Random;
use crate::mutants::mutants;
use crate::mutation::{honest_programs, meets_contract};
use crate::support::{Project, fixture, is_long_run};
use serde_json::{Value, json};
use std::process::Command;

/// The return type and the parameters of the function's definition.
fn signature<'a>(source: &'a str, function: &str) -> (&'a str, Vec<&'a str>) {
    let opening = format!(" {function}(");
    let line = source.lines().find(|line| !line.starts_with([' ', '/']) && line.contains(&opening)).unwrap();
    let (returned, rest) = line.split_once(&opening).unwrap();
    (returned, rest.split_once(')').unwrap().0.split(", ").filter(|parameter| *parameter != "void").collect())
}

fn with_loop_heads(source: &str) -> String {
    let probed = |line: &str| match line.trim_start() {
        code if code.starts_with("while (") => line.replacen("while (", "while (AT_HEAD, ", 1),
        code if code.starts_with("for (") => line.replacen(';', "; AT_HEAD,", 1),
        _ => line.to_owned(),
    };
    source.lines().map(probed).collect::<Vec<_>>().join("\n")
}

/// Sets the inputs up, calls the function, and writes its result and all that it could change.
fn driver(source: &str, function: &str, witness: &Value) -> String {
    let (returned, parameters) = signature(source, function);
    let names: Vec<&str> = parameters.iter().map(|p| p.rsplit([' ', '*']).next().unwrap()).collect();
    let mut before: String = parameters.iter().map(|parameter| format!("{parameter} = 0;\n")).collect();
    let mut after = String::new();
    for input in witness["inputs"].as_array().unwrap() {
        let (name, value) = (input["name"].as_str().unwrap(), input["value"].as_str().unwrap());
        match value.split_once("){") {
            // On the heap, so that the sanitizer sees both ends.
            Some((array, _)) => {
                let (literal, shift) = value.rsplit_once('}').unwrap();
                before += &format!("{name} = __builtin_memcpy(malloc(sizeof{array})), {literal}}}, sizeof{array}));\n");
                after += &format!("fwrite({name} - (0{shift}), sizeof{array}), 1, stdout);\n");
                before += &format!("{name} = {name}{shift};\n");
            }
            None => before += &format!("{name} = {value};\n"),
        }
    }
    let globals = source.lines().filter_map(|line| line.strip_prefix("int ")?.strip_suffix(';'));
    for global in globals.filter(|rest| !rest.contains('(')).map(|rest| rest.split(' ').next().unwrap()) {
        after += &format!("fwrite(&{global}, sizeof {global}, 1, stdout);\n");
    }
    let call = format!("{}({})", function.replace("main", "program_main"), names.join(", "));
    let call = if returned == "void" { call } else { format!("printf(\"%ld\", (long){call})") };
    let program = with_loop_heads(source);
    format!(
        "#define main program_main\n{program}\n#undef main\nint main(void) {{\nalarm(2);\n{before}{call};\n{after}}}\n"
    )
}

/// What the run writes, unless it fails.
fn replay(project: &Project, name: &str, source: &str, entry: &Value) -> Option<Vec<u8>> {
    project.write("replay.c", driver(source, entry["function"].as_str().unwrap(), &entry["witness"]));
    let case = format!("-D{}", name.trim_end_matches(".c").replace('-', "_"));
    let checks = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-ftrivial-auto-var-init=pattern"];
    let mut gcc = Command::new("gcc");
    gcc.args(checks).args(["-w", "-o", "replay", "replay.c", &case, "-include"]).arg(fixture("verdict/loop_heads.h"));
    let built = gcc.current_dir(project.path("")).output().unwrap();
    assert!(built.status.success(), "{}\n{entry:#}", String::from_utf8_lossy(&built.stderr));
    let run = Command::new(project.path("replay")).env("ASAN_OPTIONS", "detect_leaks=0").output().unwrap();
    run.status.success().then_some(run.stdout)
}

fn witnessed(result: &Value) -> Vec<&Value> {
    let entries = result["incomplete"].as_array().unwrap();
    assert!(entries.iter().all(|entry| (entry["cause"] == "wrong") == entry["witness"].is_object()), "{entries:#?}");
    entries.iter().filter(|entry| entry["witness"].is_object()).collect()
}

#[test]
fn a_wrong_mutant_gets_a_witness_that_fails_under_gcc() {
    let (project, mut random, mut wrong, mut shown) = (Project::new(&[]), Random::seeded(), 0, 0);
    let each = std::env::var("FRAMA_C_MCP_TEST_MUTANTS").map_or(1 + usize::from(is_long_run()), |n| n.parse().unwrap());
    let mut client = project.serve(&[]);
    for (name, function, source) in honest_programs() {
        let (mut pool, mut tried) = (mutants(&source), 0);
        while tried < each && !pool.is_empty() {
            let mutant = pool.swap_remove(random.below(pool.len()));
            project.write("program.c", &mutant);
            if meets_contract(&project, &name) != Some(false) {
                continue;
            }
            let result = client.call("check", json!({"files": ["program.c"], "function": function, "timeout": 0.2}));
            let entries = witnessed(&result);
            for entry in &entries {
                let honest = replay(&project, &name, &source, entry);
                assert!(honest.is_some(), "the inputs fail in the honest {name}: {entry:#}");
                assert_ne!(replay(&project, &name, &mutant, entry), honest, "it does not fail: {entry:#}\n{mutant}");
            }
            if entries.is_empty() {
                println!("no witness for:\n{mutant}");
            }
            (tried, wrong, shown) = (tried + 1, wrong + 1, shown + usize::from(!entries.is_empty()));
        }
    }
    println!("{shown} of {wrong} wrong mutants have a witness");
    assert!(shown * 5 >= wrong * 4, "only {shown} of {wrong} wrong mutants have a witness");
}

#[test]
fn a_correct_program_gets_no_witness_when_its_goals_stay_open() {
    let (project, mut searched) = (Project::new(&[]).with_own_cache(), 0);
    let mut client = project.serve(&[]);
    for (name, function, source) in honest_programs() {
        project.write("program.c", &source);
        // With no prover to ask, all that the simplifier leaves is open.
        let result = client.call("check", json!({"files": ["program.c"], "function": function, "cache": "Offline"}));
        assert_eq!(witnessed(&result), Vec::<&Value>::new(), "{name}");
        searched += usize::from(result["verdict"] == "incomplete");
    }
    assert!(searched >= 10, "only {searched} programs had an open goal");
}
