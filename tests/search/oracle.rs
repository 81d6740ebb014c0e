//! Runs programs on all their inputs, under GCC's sanitizers.

use crate::program::{A, B, INCLUDES, Program};
use crate::support::Project;
use std::process::Command;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Machine {
    X86_64,
    Arm32,
}

impl Machine {
    pub fn machdep(self) -> &'static str {
        if self == Self::Arm32 { "arm32" } else { "gcc_x86_64" }
    }
}

pub type Input = (i64, i64);

pub struct Behaviour {
    /// Up to the fault.
    pub results: Vec<(Input, i64)>,
    pub fault: Option<Input>,
}

const SANITIZED: &[&str] = &[
    "-fsanitize=address,undefined,float-cast-overflow,float-divide-by-zero,bounds-strict,pointer-compare,pointer-subtract",
    "-fno-sanitize-recover=all",
    "-ftrivial-auto-var-init=pattern",
];

/// No sanitizer of GCC's sees a read of what was never written, but the results of the two builds then differ.
const ZEROED: &[&str] = &["-ftrivial-auto-var-init=zero", "-DZEROED"];

const ASAN_OPTIONS: &str = "detect_leaks=0:symbolize=0:detect_stack_use_after_return=1:detect_invalid_pointer_pairs=2";

fn inputs() -> Vec<Input> {
    (A.0..=A.1).flat_map(|a| (B.0..=B.1).map(move |b| (a, b))).collect()
}

/// Each program runs in a process of its own, and prints one line of results.
fn driver(programs: &[Program]) -> String {
    let names: Vec<&str> = programs.iter().map(|program| program.name.as_str()).collect();
    let ((least_a, most_a), (least_b, most_b), names) = (A, B, names.join(", "));
    format!(
        r#"#include <stdio.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>
static long long (*const all[])(int, unsigned) = {{ {names} }};
int main(void) {{
  setbuf(stdout, NULL);
  if (mmap((void *)0x10000000, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) == MAP_FAILED) return 1;
  for (size_t i = 0; i < sizeof all / sizeof *all; i++) {{
    if (!fork()) {{
      alarm(20);
      for (int a = {least_a}; a <= {most_a}; a++)
        for (unsigned b = {least_b}; b <= {most_b}; b++) printf("%lld ", all[i](a, b));
      _exit(0);
    }}
    wait(NULL);
    puts("");
  }}
}}
"#
    )
}

fn results(project: &Project, machine: Machine, flags: &[&str]) -> Vec<Vec<i64>> {
    let (compiler, mut run) = match machine {
        Machine::X86_64 => ("gcc", Command::new(project.path("run"))),
        Machine::Arm32 => {
            let mut qemu = Command::new("qemu-arm");
            qemu.args(["-L", "/usr/arm-linux-gnueabihf"]).arg(project.path("run"));
            ("arm-linux-gnueabihf-gcc", qemu)
        }
    };
    let mut compile = Command::new(compiler);
    let built =
        compile.current_dir(project.path("")).args(["-w", "-o", "run", "run.c", "-lm"]).args(flags).output().unwrap();
    assert!(built.status.success(), "a shape is not C: {}", String::from_utf8_lossy(&built.stderr));
    let output = run.current_dir(project.path("")).env("ASAN_OPTIONS", ASAN_OPTIONS).output().unwrap();
    assert!(output.status.success(), "the oracle does not run: {}", String::from_utf8_lossy(&output.stderr));
    let numbers = |line: &str| line.split_whitespace().map(|word| word.parse().unwrap()).collect();
    String::from_utf8(output.stdout).unwrap().lines().map(numbers).collect()
}

pub fn observe(programs: &[Program], machine: Machine) -> Vec<Behaviour> {
    let code: String = programs.iter().map(Program::for_compiler).collect();
    let zeroing = "#ifdef ZEROED\n#define malloc(n) calloc(1, n)\n#endif\n";
    let project = Project::new(&[("run.c", &format!("{INCLUDES}{zeroing}{code}{}", driver(programs)))]);
    let (sanitized, zeroed) = (results(&project, machine, SANITIZED), results(&project, machine, ZEROED));
    assert_eq!((sanitized.len(), zeroed.len()), (programs.len(), programs.len()));
    let behaviour = |(one, other): (&Vec<i64>, &Vec<i64>)| {
        let agreed = one.iter().zip(other).take_while(|(x, y)| x == y).map(|(x, _)| *x);
        let results: Vec<_> = inputs().into_iter().zip(agreed).collect();
        Behaviour { fault: inputs().get(results.len()).copied(), results }
    };
    sanitized.iter().zip(&zeroed).map(behaviour).collect()
}
