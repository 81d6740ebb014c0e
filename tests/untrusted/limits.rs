//! Input that would hang a load, or make it grow without bound.

use crate::support::{Project, assert_proved, codes};
use crate::{RIGHT, database, place, refused};
use nix::sys::stat::Mode;
use serde_json::json;

#[test]
fn a_pipe_or_a_device_is_refused_by_name_wherever_it_stands() {
    let project = Project::new(&[("a.c", RIGHT)]);
    nix::unistd::mkfifo(&project.path("pipe"), Mode::S_IRWXU).unwrap();
    let why = "pipe: it is not a regular file";
    refused(&project, &["pipe"], why);
    refused(&project, &["a.c", "--force-include", "pipe"], why);
    refused(&project, &["--compilation-database", "pipe"], why);
    project.write("compile_commands.json", database(&["@pipe"]));
    refused(&project, &["--compilation-database", "."], why);
    let mut client = project.serve(&[]);
    let sources = [
        "#include \"pipe\"\n",
        "#define TEXT(x) #x\n#include TEXT(pipe)\n",
        "#if __has_include(\"pipe\")\n#endif\n",
        "#pragma GCC dependency \"pipe\"\n",
        "#line 1 \"pipe\"\nint int;;(\n",
        "#line 1 \"pipe\"\n#error stop\n",
        "/*@\n#include \"pipe\"\n*/\n",
    ];
    for source in sources {
        project.write("a.c", source);
        client.refused("reload_project", json!({"files": ["a.c"]}), why);
    }
    project.write("a.c", format!("#include \"/dev/null\"\n{RIGHT}"));
    assert_proved(&client.call("check", json!({"files": ["a.c"]})));
}

#[test]
fn headers_that_include_each_other_fail_at_the_first_error() {
    let all = "#include \"a.h\"\n#include \"b.h\"\n#include \"c.h\"\n";
    let project = Project::new(&[("a.c", all), ("a.h", all), ("b.h", all), ("c.h", all)]);
    let found = refused(&project, &["a.c"], "#include nested");
    assert!(found["hint"].as_str().unwrap().contains("include guard"), "{found}");
}

#[test]
fn macros_that_multiply_are_refused_before_frama_c_reads_them() {
    let doubling: String = (1..=13).map(|n| format!("#define M{n} M{0} M{0}\n", n - 1)).collect();
    let macros = format!("#define M0 +{}\n{doubling}", "x".repeat(1000));
    let project = Project::new(&[]);
    for usage in ["int a = M13;\n", "//@ logic integer a = M13;\n"] {
        project.write("a.c", format!("{macros}{usage}"));
        refused(&project, &["a.c"], "the limit is 8 times the source");
    }
}

#[test]
fn response_files_and_patterns_that_multiply_end() {
    let project = Project::new(&[("a.c", RIGHT), ("compile_commands.json", &database(&["@0"])), ("3", "")]);
    (0..3).for_each(|n| project.write(&n.to_string(), format!("@{} ", n + 1).repeat(3000)));
    refused(&project, &["--compilation-database", "."], "more than 32 response files");
    project.write(&format!("{}b.c", "d/".repeat(30)), RIGHT);
    project.write("frama-c-mcp.json", json!({"files": [format!("{}b.c", "**/".repeat(30))]}).to_string());
    assert_proved(&project.check(&[]));
}

fn nested(depth: usize) -> String {
    let tests: String = (0..depth).map(|n| format!("if (x > {n}) {{\n")).collect();
    format!("/*@ assigns \\nothing; */\nint f(int x) {{\n{tests}return 1;\n{}return 0;\n}}\n", "}\n".repeat(depth))
}

#[test]
fn shapes_whose_cost_is_quadratic_in_frama_c_have_a_limit() {
    let chain: String = (0..300).map(|n| format!("if (x == {n}) return {n}; else\n")).collect();
    let chain = format!("int g(int x) {{\n{chain}return 0; }}\n");
    let project = Project::new(&[("deep.c", &nested(1000)), ("a.c", &(nested(256) + &chain))]);
    assert_eq!(place(&refused(&project, &["deep.c"], "nest more than 256 deep")), "deep.c:259");
    project.serve(&[]).call("reload_project", json!({"files": ["a.c"]}));
    project.write("a.c", format!("void f(int x) {{\n{};}}\n", "if (x) x++; else\n".repeat(1025)));
    refused(&project, &["a.c"], "more than 1023 `else if`");
    project.write("a.c", format!("void f(void) {{ char t[] = {{ {} }}; }}\n", "1,".repeat(16385)));
    refused(&project, &["a.c"], "the local t has more than 16384 values; make it static");
}

#[test]
fn of_a_large_table_a_proof_knows_the_bounds_and_the_cells_that_it_names_and_no_more() {
    // The first value wraps to 44, and the last ten cells are zero.
    let values: String = (1..5000).map(|n| format!("{},", 1 + n % 200)).collect();
    let function = |name: &str, claim: &str, cell: &str| {
        format!(
            "/*@ requires 0 <= i < 5010; assigns \\nothing; ensures \\result {claim}; */\n\
             int {name}(int i) {{ return {cell}; }}\n"
        )
    };
    let right = [("bounded", "<= 200", "t[i]"), ("named", "== 44 + 18", "t[0] + t[17]")];
    let wrong = [("tighter", "< 200", "t[i]"), ("nonzero", "> 0", "t[i]"), ("changing", "<= 200", "m[i]")];
    let functions: String = right.iter().chain(&wrong).map(|(name, claim, cell)| function(name, claim, cell)).collect();
    let source = format!("const unsigned char t[5010] = {{300, {values}}};\nunsigned char m[5010] = {{{values}}};\n");
    let result = Project::new(&[("a.c", &(source + &functions))]).check(&["a.c", "--timeout", "0.5", "--no-explain"]);
    let entries = result["incomplete"].as_array().unwrap();
    let mut open: Vec<_> = entries.iter().filter_map(|entry| entry["function"].as_str()).collect();
    open.sort_unstable();
    assert_eq!(open, ["changing", "nonzero", "tighter"], "{:?}", codes(&result));
}
