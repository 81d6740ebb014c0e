//! What is left out so that a large program stays cheap, and that nothing needed is.

use crate::support::{Project, assert_proved, codes};
use serde_json::{Value, json};
use std::collections::BTreeSet;

#[test]
fn one_function_of_a_large_program_is_checked_without_a_run_of_main() {
    let with_main = |statements| {
        let body = "  count = half(count) + 1;\n".repeat(statements);
        format!(
            "int count;\n/*@ assigns \\nothing; */\nint half(int x) {{ return x / DIVISOR; }}\n\
             int main(void) {{\n{body}}}\n"
        )
    };
    let project = Project::new(&[("small.c", &with_main(3)), ("large.c", &with_main(600))]);
    let check = |flags: &str| project.check(&flags.split(' ').chain(["--function", "half"]).collect::<Vec<_>>());
    for (flags, entry) in
        [("small.c", json!("main")), ("large.c", json!(null)), ("large.c --entry main", json!("main"))]
    {
        let result = check(&format!("{flags} -DDIVISOR=2"));
        assert_proved(&result);
        assert_eq!(result["eva"]["entry"], entry, "{flags}");
    }
    assert!(codes(&check("large.c -DDIVISOR=x --timeout 0.2")).contains(&"ALARM_NOT_VALID"));
}

#[test]
fn a_later_unit_keeps_the_parts_of_libc_that_it_names() {
    let headers = "#include <string.h>\n#include <stdlib.h>\n";
    let units = [
        "/*@ assigns \\nothing; */\nint first(void) { return 0; }\n",
        "/*@ requires REQUIRED; assigns \\nothing; ensures \\result == strlen(s); */\n\
         size_t length(const char *s) { return strlen(s); }\n",
        "#define MAGNITUDE(x) a##bs(x)\n/*@ requires x > LEAST; assigns \\nothing; ensures \\result >= 0; */\n\
         int magnitude(int x) { return MAGNITUDE(x); }\n",
    ]
    .map(|code| format!("{headers}{code}"));
    let project = Project::new(&[("a.c", &units[0]), ("b.c", &units[1]), ("c.c", &units[2])]);
    let check = |flags: &[&str]| project.check(&[&["a.c", "b.c", "c.c"], flags].concat());
    assert_proved(&check(&["-DREQUIRED=valid_read_string(s)", "-DLEAST=-100"]));
    let wrong = check(&["-DREQUIRED=s!=0", "-DLEAST=-3000000000", "--timeout", "0.2"]);
    for function in ["length", "magnitude"] {
        assert!(crate::each(&wrong["incomplete"], "function").contains(&function), "{:#}", wrong["incomplete"]);
    }
}

fn with_code<'a>(result: &'a Value, code: &str) -> Vec<&'a str> {
    let entries = result["incomplete"].as_array().unwrap().iter().filter(|entry| entry["code"] == code);
    entries.map(|entry| entry["function"].as_str().unwrap()).collect()
}

#[test]
fn short_runs_of_eva_that_share_a_worker_each_follow_their_own_callees() {
    let mut text = "static int share(int x) { return 100 / x; }\nstatic int part(int x) { return 100 % x; }\n\
                    static int (*const chosen)(int) = part;\n"
        .to_owned();
    for n in 0..60 {
        let body = match n {
            7 => "share(ZERO)",
            40 => "chosen(ZERO)",
            59 => "7 / zero",
            _ => "share(2)",
        };
        text += &format!("int f{n}(void) {{ int zero = ZERO; /*@ assert zero <= 1; */ return {body}; }}\n");
    }
    let project = Project::new(&[("many.c", &text)]);
    let check = |zero: &str| project.check(&["many.c", "--want", "eva", "--no-explain", zero]);
    assert_eq!(with_code(&check("-DZERO=1"), "ALARM_NOT_VALID"), [""; 0]);
    let wrong = check("-DZERO=0");
    let mut alarmed = with_code(&wrong, "ALARM_NOT_VALID");
    alarmed.sort_unstable();
    assert_eq!(alarmed, ["f59", "part", "share"]);
}

#[test]
fn a_read_in_doubt_is_settled_by_long_callees_too() {
    let text = format!(
        "/*@ assigns \\nothing; */\nint long_one(void) {{\n  int n;\n{}  return n;\n}}\n\
         /*@ requires \\valid(out); assigns *out; PROMISE */\n\
         int get(int c, int *out) {{ long_one(); if (c) return 1; WRITE; return 0; }}\n\
         /*@ assigns \\nothing; */\nint use(int c) {{ int v; if (get(c, &v)) return 0; return v; }}\n",
        "  n = 1;\n".repeat(320)
    );
    let promised = text.replace("PROMISE", "ensures \\result == 0 ==> \\initialized(out);");
    let project = Project::new(&[("silent.c", &text.replace("PROMISE", "")), ("promised.c", &promised)]);
    for (file, at_fault) in [("silent.c", "use"), ("promised.c", "get")] {
        assert_eq!(codes(&project.check(&[file, "-DWRITE=*out=1", "--level", "safety"])), [""; 0]);
        let wrong = project.check(&[file, "-DWRITE=if(c)*out=1", "--want", "wp", "--timeout", "0.3", "--no-explain"]);
        assert_eq!(crate::each(&wrong["wp_goals"]["entries"], "function"), [at_fault]);
    }
}

#[test]
fn a_goal_after_many_calls_gets_what_they_leave_initialised_if_it_needs_it() {
    let text = format!(
        "/*@ requires \\valid(p); assigns *p; ensures \\initialized(p); ensures *p == 1; */\n\
         void set(int *p) {{ *p = 1; }}\n\
         /*@ requires \\valid(p) && \\valid(q) && \\separated(p, q);\n\
             requires \\initialized(q) ==> n == 3; requires GIVEN;\n\
             assigns *p; ensures three: \\result == 3; ensures one: *p == ONE; ensures set: \\initialized(q); */\n\
         int often(int *p, int *q, int n) {{\n{}  return n;\n}}\n",
        "  set(p);\n".repeat(75)
    );
    let honest = text.replace("GIVEN", "\\initialized(q)").replace("ONE", "1");
    let wrong = text.replace("GIVEN", "n > 0").replace("ONE", "2");
    let project = Project::new(&[("honest.c", &honest), ("wrong.c", &wrong)]);
    assert_proved(&project.check(&["honest.c"]));
    let wrong = project.check(&["wrong.c", "--want", "wp", "--timeout", "0.3", "--no-explain"]);
    let open = crate::each(&wrong["wp_goals"]["entries"], "label");
    assert_eq!(open.iter().copied().collect::<BTreeSet<_>>(), BTreeSet::from(["one", "set", "three"]));
}
