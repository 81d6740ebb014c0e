//! Generated programs with a high-level property each. GCC runs them on every input, and one that breaks its property
//! there must not have it proved.

use crate::random::{Random, setting};
use crate::support::{Project, is_long_run};
use std::process::Command;

/// Every name starts with `$`. `run` is C for one pair of inputs `a` and `b`; it calls `broken()`.
struct Generated {
    code: String,
    run: &'static str,
}

const INPUTS: &str = "/*@ requires 0 <= a <= 3 && 0 <= b <= 3; */";

fn condition(random: &mut Random) -> &'static str {
    random.pick::<&str>(&["a < b", "a == 3", "a + b > 4", "b != 0", "a > 3", "a + b < 7", "a == b"])
}

fn steps(random: &mut Random, mut step: impl FnMut(&mut Random) -> String) -> String {
    let guarded = |_| match (random.one_in(2), step(random)) {
        (true, code) => format!("if ({}) {{ {code} }}\n", condition(random)),
        (false, code) => format!("{{ {code} }}\n"),
    };
    (0..2).map(guarded).collect()
}

/// The cells 4 and 5 of an array are secret.
fn pervasive(random: &mut Random) -> Generated {
    let access = |random: &mut Random| {
        let at = *random.pick(&["a", "b", "a / 2", "a + 1", "6 + a % 2", "3 - b", "a ^ b", "b - b / 2", "7 - a"]);
        let form = random.pick(&[
            "$m[@] = 1;",
            "$out = $m[@];",
            "char *p = $m + (@); *p ^= 1;",
            "char c = $m[@]; $out = c;",
            "memset($m + (@), 0, 1);",
            "memset($m, 0, 1 + (@));",
            "memcpy(&$out, $m + (@), 1);",
            "$put($m + (@));",
        ]);
        form.replace('@', at)
    };
    let is_reading = random.one_in(2);
    let (context, cell) = if is_reading { ("reading", "read") } else { ("writing", "written") };
    let secret = "$m + (4 .. 5)";
    let code = format!(
        "char $m[8], $out;
/*@ meta \\prop, \\name($), \\targets({{$f, $put}}), \\context(\\{context}), \\separated(\\{cell}, {secret}); */
/*@ requires \\valid(p) && \\separated(p, {secret}); assigns *p; */
void $put(char *p) {{ *p = *p; }}
{INPUTS}
void $f(int a, int b) {{\n{}}}\n",
        steps(random, access)
    );
    Generated { code, run: if is_reading { "watch($m + 4, 0); $f(a, b);" } else { "watch($m + 4, 1); $f(a, b);" } }
}

fn relational(random: &mut Random) -> Generated {
    let results = ["a - b", "0", "(a > b) - (a < b)", "a / 2 - b / 2", "$key(a) - $key(b)", "1", "$key(a) - b"];
    let (first, second) = (random.pick(&results), random.pick(&results));
    let test = if random.one_in(3) { condition(random) } else { random.pick(&["a == b", "a + b > 4", "a * b == 2"]) };
    let code = format!(
        "/*@ requires 0 <= x <= 3; assigns \\nothing; ensures 0 <= \\result <= 3; */
int $key(int x) {{ return 3 - x; }}
{INPUTS}
int $f(int a, int b) {{ if ({test}) return {first}; return {second}; }}
/*@ relational $: \\forall int x, y; \\callpure($f, x, y) == -\\callpure($f, y, x); */\n"
    );
    Generated { code, run: "if ($f(a, b) != -$f(b, a)) broken();" }
}

fn typestate(random: &mut Random) -> Generated {
    let step = |random: &mut Random| {
        random
            .pick(&["$use(&d);", "$use(&d);", "$shut(&d); $open(&d);", "$shut(&d);", "$open(&d);", "return;"])
            .to_string()
    };
    let edge = |name, from, to| {
        format!("/*@ assigns \\nothing; */\nvoid ${name}(struct $door *d) {{ STEP({from}, {to}); }}\n")
    };
    let code = format!(
        "struct $door {{ int number; }};\n{}{}{}\
/*@ typestate \\name($), \\type(struct $door), \\initial(Shut), \\final(Shut),
      \\edge(Shut, $open, Open), \\edge(Open, $use, Open), \\edge(Open, $shut, Shut); */
{INPUTS}
void $f(int a, int b) {{\nstruct $door d = {{0}};\n$open(&d);\n{}$shut(&d);\n}}\n",
        edge("open", 0, 1),
        edge("use", 1, 1),
        edge("shut", 1, 0),
        steps(random, step)
    );
    Generated { code, run: "state = 0; $f(a, b); if (state) broken();" }
}

/// With -fsanitize=thread, GCC calls a hook before each access.
const HOOKS: &str = r"#include <stddef.h>
int state, is_broken, watches_writes;
char *secret;
void broken(void) { is_broken = 1; }
void watch(char *cells, int writes) { secret = cells; watches_writes = writes; }
static void seen(const char *at, size_t size, int writes) { if (writes == watches_writes && at < secret + 2 && secret < at + size) broken(); }
void __tsan_read1(char *at) { seen(at, 1, 0); }
void __tsan_write1(char *at) { seen(at, 1, 1); }
void __tsan_read4(void) {} void __tsan_write4(void) {} void __tsan_init(void) {} void __tsan_func_entry(void) {} void __tsan_func_exit(void) {}
void *watched_set(char *to, int byte, size_t size) { seen(to, size, 1); return to; }
void *watched_copy(char *to, const char *from, size_t size) { seen(from, size, 0); seen(to, size, 1); return to; }
";

/// Whether each program breaks its property.
fn observe(project: &Project, code: &str, runs: &[String]) -> Vec<bool> {
    let each = |run: &String| {
        format!(
            "is_broken = 0; for (int a = 0; a < 4; a++) for (int b = 0; b < 4; b++) {{ {run} }} putchar('0' + is_broken);\n"
        )
    };
    let head = "#include <stdio.h>\nextern int state, is_broken; void broken(void), watch(char *, int);
#define STEP(from, to) if (state != from) broken(); state = to\n";
    project.write("run.c", format!("{head}{code}int main(void) {{\n{}}}\n", runs.iter().map(each).collect::<String>()));
    project.write("hooks.c", HOOKS);
    let watched = "-fsanitize=thread -fno-builtin -Dmemset=watched_set -Dmemcpy=watched_copy -c run.c";
    for args in [watched, "run.o hooks.c -o run"] {
        let built = Command::new("gcc").arg("-w").args(args.split(' ')).current_dir(project.path("")).output().unwrap();
        assert!(built.status.success(), "{}", String::from_utf8_lossy(&built.stderr));
    }
    Command::new(project.path("run")).output().unwrap().stdout.iter().map(|&digit| digit == b'1').collect()
}

#[test]
fn no_broken_property_is_proved() {
    const BATCH: u64 = 12;
    let (first, programs) =
        (setting("SEARCH_SEED", 0), setting("SEARCH_PROGRAMS", BATCH * if is_long_run() { 8 } else { 2 }));
    let (project, mut broken, mut holding, mut proved) = (Project::new(&[]).with_own_cache(), 0, 0, 0);
    for start in (first..first + programs).step_by(BATCH as usize) {
        let generate = |seed: u64| {
            let Generated { code, run } =
                [pervasive, pervasive, relational, typestate][seed as usize % 4](&mut Random::from_seed(seed));
            let name = format!("p{seed}_");
            (code.replace('$', &name), run.replace('$', &name))
        };
        let (codes, runs): (Vec<String>, Vec<String>) = (start..start + BATCH).map(generate).unzip();
        let code = format!("#include <string.h>\n{}", codes.concat());
        project.write("batch.c", format!("#define STEP(from, to)\n{code}"));
        let result =
            project.check(&["batch.c", "--level", "safety", "--want", "wp", "--timeout", "0.1", "--no-explain"]);
        for ((seed, code), is_broken) in (start..).zip(&codes).zip(observe(&project, &code, &runs)) {
            let mut all = result["properties"].as_array().unwrap_or_else(|| panic!("{result:#}")).iter();
            let is_proved = all.find(|property| property["name"] == format!("p{seed}_")).unwrap()["status"] == "proved";
            assert!(!(is_broken && is_proved), "a broken property is proved:\n{code}");
            (broken, holding) = (broken + usize::from(is_broken), holding + usize::from(!is_broken));
            proved += usize::from(is_proved);
        }
    }
    println!("properties: {broken} are broken, and {proved} of the {holding} others are proved");
    assert!(broken > 0 && 2 * proved > holding, "the search shows nothing: {broken}, {proved} of {holding}");
}
