//! Runs each function that `plugin/libc/*.acsl` describes in this machine's libc, on inputs that meet its
//! precondition, and checks its prototype, postconditions, frame and `errno`.

mod acsl;

use acsl::{list, span, tokens, value};
use std::path::Path;
use std::process::Command;

/// No library defines these.
const NOT_IN_A_LIBRARY: &str = "frama_c.acsl";

/// glibc has them since 2.38.
const MAY_BE_ABSENT: [&str; 2] = ["strlcpy", "strlcat"];

fn descriptions() -> String {
    let files = std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("plugin/libc")).unwrap();
    let paths = files.map(|file| file.unwrap().path());
    let paths =
        paths.filter(|path| path.extension().is_some_and(|it| it == "acsl") && !path.ends_with(NOT_IN_A_LIBRARY));
    paths.map(|path| std::fs::read_to_string(path).unwrap() + "\n").collect()
}

/// A declaration's type and name.
fn declared(text: &str) -> (&str, &str) {
    text.split_at(text.rfind([' ', '*']).unwrap() + 1)
}

/// The C that checks one behavior: its precondition, and the statements that follow the call.
fn behavior(assumes: &str, clauses: &[(&str, &str)]) -> (String, String) {
    let (mut pre, mut post, mut frame) = (String::from("1"), String::new(), String::new());
    for &(keyword, text) in clauses {
        let formula = text.split_once(": ").filter(|(label, _)| !label.contains(' ')).map_or(text, |(_, rest)| rest);
        match keyword {
            "requires" => pre += &format!(" && {}", value(&tokens(formula))),
            "ensures" => post += &format!("check({}, {text:?});\n", value(&tokens(formula))),
            "assigns" if !text.split(' ').next().unwrap().ends_with("__fc_FILE_data") => {
                let hidden = ["\\result", "\\nothing", "\\exit_status", "errno", "__fc_random_counter"];
                for location in list(&tokens(text.split(" \\from").next().unwrap())) {
                    if !hidden.iter().any(|name| value(&tokens(name)) == value(location)) {
                        frame += &format!("allow(acsl_old({}));\n", span(location, "&"));
                    }
                }
            }
            "frees" => post += "stream_to_close = 0;\n",
            "assigns" | "allocates" | "exits" | "complete" | "disjoint" => {}
            _ => panic!("unknown clause: {keyword} {text}"),
        }
    }
    let count = "static int runs; if (!runs++) reached++;";
    (
        format!("(!{assumes} || ({pre}))"),
        format!("if (acsl_old({assumes})) {{ {count}\n{post}{frame}check_frame(); }}\n"),
    )
}

/// The name of the function, and the C that tests it.
fn test_of(prototype: &str, clauses: &[(&str, &str)]) -> (String, String) {
    let (head, parameters) = prototype.trim_end_matches(')').split_once('(').unwrap();
    let (result, name) = declared(head);
    let parameters: Vec<_> = parameters.split(", ").filter(|it| !["void", "..."].contains(it)).map(declared).collect();
    let has = |start: &str| clauses.iter().any(|(_, text)| text.starts_with(start));
    let (sets_errno, returns) = (i32::from(has("errno ")), !has("never_terminates"));

    let mut assumes =
        clauses.iter().filter_map(|(_, text)| text.split_once(": assumes ")).map(|it| value(&tokens(it.1)));
    let mut parts = clauses.split(|(keyword, _)| *keyword == "behavior");
    let mut behaviors = vec![behavior("1", parts.next().unwrap())];
    behaviors.extend(parts.map(|part| behavior(&assumes.next().unwrap(), part)));
    let (pre, post): (Vec<_>, String) = behaviors.into_iter().unzip();
    let (count, pre) = (pre.len(), pre.join(" && "));

    let choose = |(typ, name): &(&str, &str)| match *name {
        "format" => "const char *given_format = any_format(), *format = given_format;\n".into(),
        _ => format!("{typ} given_{name} = ANY({typ}, {sets_errno}); WIDE({name}, given_{name});\n"),
    };
    let inputs: String = parameters.iter().map(choose).collect();
    let call =
        format!("{name}({})", parameters.iter().map(|it| format!("given_{}", it.1)).collect::<Vec<_>>().join(", "));
    let run = match (returns, result.trim()) {
        (false, _) => format!("NEVER_RETURNS({call}); reached = 1; if (trial > 20) break; continue;"),
        (true, "void") => format!("{call}; after({sets_errno}, 0);"),
        _ if clauses.iter().any(|(keyword, _)| *keyword == "allocates") => {
            format!("{result} acsl_result = {call}; after({sets_errno}, acsl_result);")
        }
        _ => format!("{result} returned = {call}; after({sets_errno}, 0); WIDE(acsl_result, returned);"),
    };
    let (declaration, present) = match name {
        _ if name.starts_with("__builtin_") => (String::new(), "1"),
        _ if MAY_BE_ABSENT.contains(&name) => (format!("{prototype} __attribute__((weak));"), name),
        _ => (format!("{prototype};"), "1"),
    };
    let text = format!(
        "#undef {name}\n{declaration}\nstatic void test_{name}(void) {{\nint reached = 0;\nif (!{present}) return;\n\
         for (trial = 0; trial < TRIALS; trial++) {{\nprepare();\n{inputs}if (!({pre})) continue;\n\
         #ifdef BEFORE_{name}\nBEFORE_{name};\n#endif\nbefore();\n{run}\n\
         #ifdef AFTER_{name}\nAFTER_{name};\n#endif\n{post}}}\n\
         check(reached == {count}, \"a behavior is never exercised\");\n}}\n"
    );
    (name.into(), text)
}

/// What libc does against the descriptions, a line for each function, and how many functions were run.
fn disagreements(descriptions: &str) -> (String, usize) {
    let text = descriptions.replace("\n   ", " ");
    let mut tests = Vec::new();
    for block in text.split("\n\n") {
        let lines = block.lines().filter(|line| !line.is_empty() && !line.starts_with("//"));
        let (clauses, prototypes): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with(' '));
        let clauses: Vec<_> =
            clauses.iter().map(|it| it.trim().trim_end_matches(';').split_once(' ').unwrap()).collect();
        let clauses: Vec<_> = clauses.into_iter().map(|(keyword, text)| (keyword, text.trim())).collect();
        tests.extend(prototypes.iter().map(|prototype| test_of(prototype, &clauses)));
    }
    let runs: String = tests.iter().map(|(name, _)| format!("run({name:?}, test_{name});\n")).collect();
    let bodies: String = tests.iter().map(|(_, text)| text.as_str()).collect();
    let directory = tempfile::tempdir().unwrap();
    let program = format!("{}\n{bodies}int main(void) {{\n{runs}}}\n", include_str!("harness.c"));
    std::fs::write(directory.path().join("test.c"), program).unwrap();
    let flags = ["-std=gnu11", "-w", "-fno-builtin", "test.c", "-lm", "-otest"];
    let built = Command::new("gcc").current_dir(&directory).args(flags).output().unwrap();
    assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    // A block in the thread's cache would count as in use.
    let mut test = Command::new(directory.path().join("test"));
    let ran = test
        .current_dir(&directory)
        .env("GLIBC_TUNABLES", "glibc.malloc.tcache_count=0")
        .env("a", "value")
        .output()
        .unwrap();
    assert!(ran.status.success(), "{ran:?}");
    (String::from_utf8_lossy(&ran.stdout).into(), tests.len())
}

#[test]
fn libc_does_what_each_description_says() {
    let text = descriptions();
    let (found, tested) = disagreements(&text);
    assert!(found.is_empty(), "{found}");
    assert_eq!(tested, text.lines().filter(|line| line.starts_with(char::is_alphabetic)).count());
}

#[test]
fn a_false_or_unexercised_description_is_found() {
    let (found, _) = disagreements(
        r"int abs(int x)
  ensures \result >= 0;

char *strcpy(char *dest, const char *src)
  requires valid_read_string(src) && \valid(dest + (0 .. strlen(src)));
  assigns dest[0 .. strlen(src) - 1];

void *malloc(size_t size)
  allocates \result;

void free(void *p)
  requires \freeable(p);
  ensures \freeable(p);

size_t strlen(const char *s)

void srand(unsigned int seed)
  ensures never_terminates: \false;

long labs(long x)
  requires x < x;
",
    );
    for start in [
        "abs: \\result >= 0",
        "strcpy: it writes outside its frame",
        "malloc: it sets errno",
        "free: \\freeable(p)",
        "strlen: it crashes",
        "srand: it returns",
        "labs: a behavior is never exercised",
    ] {
        assert!(found.lines().any(|line| line.starts_with(start)), "no `{start}` in\n{found}");
    }
}
