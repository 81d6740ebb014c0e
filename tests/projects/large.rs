//! What is left out so that a large program stays cheap, and that nothing needed is.

use crate::support::{Project, assert_proved, codes};
use serde_json::json;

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
