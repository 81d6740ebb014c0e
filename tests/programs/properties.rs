//! `tests/properties`: each program holds its property as it stands. With `BROKEN` defined it does not, and fails at
//! the line marked `// fails`.

use crate::bench::with_bench;
use crate::program::Program;
use crate::support::codes;
use crate::trial;
use libtest_mimic::Trial;
use serde_json::Value;

fn check(program: &Program, text: &str) -> Value {
    let mut result = Value::Null;
    with_bench(&program.folder, |bench| {
        bench.project.write(&program.file, text);
        let mut args = [vec![&program.file, "--timeout", "1"], program.words("flags")].concat();
        args.extend(program.header("witness").is_none().then_some("--no-explain"));
        result = bench.project.check(&args);
    });
    result
}

fn judge(program: &Program) {
    program.assert_keys_among(&["says", "flags", "others", "witness"]);
    let (text, kind) = (str::from_utf8(&program.text).unwrap(), program.folder.split('/').nth(1).unwrap());
    let says = program.header("says").expect("the program has no `// says:` line");
    let line = text.lines().position(|line| line.ends_with("// fails")).unwrap() as u64 + 1;

    let holding = check(program, text);
    let property = &holding["properties"][0];
    assert_eq!((&property["kind"], &property["status"]), (&kind.into(), &"proved".into()), "{holding:#}");
    assert!(property["instances"].as_u64().unwrap() > 0);
    assert!(codes(&holding).iter().all(|code| program.words("others").contains(code)), "{:#}", holding["incomplete"]);

    // The definition takes the place of the opening comment, so that lines keep their numbers.
    let broken = check(program, &format!("#define BROKEN\n{}", text.split_once('\n').unwrap().1));
    let property = &broken["properties"][0];
    assert_eq!(property["status"], "unproved", "{broken:#}");
    let is_expected = |failure: &Value| {
        failure["file"] == program.file && failure["line"] == line && failure["reason"].as_str().unwrap().contains(says)
    };
    assert!(property["failures"].as_array().unwrap().iter().any(is_expected), "line {line}, {says:?}: {property:#}");
    assert!(codes(&broken).contains(&"PROPERTY_NOT_PROVED"));
    for part in program.headers("witness") {
        let shows = |failure: &Value| is_expected(failure) && failure["witness"].to_string().contains(part);
        assert!(property["failures"].as_array().unwrap().iter().any(shows), "no witness has {part:?}: {property:#}");
    }
}

pub fn trials() -> Vec<Trial> {
    let all = Program::all_below("properties").into_iter();
    all.map(|program| trial(program.path(), move || judge(&program))).collect()
}
