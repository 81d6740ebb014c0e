//! Targets against Debian's cross compilers, and databases that CMake and Bear write.

#[path = "../support/mod.rs"]
mod support;

use frama_c_mcp::session::other_targets::flags::Build;
use frama_c_mcp::session::other_targets::platform::Platform;
use frama_c_mcp::session::other_targets::predefined;
use frama_c_mcp::session::target::machine::{Arch, Machine, read_macros};
use serde_json::{Value, json};
use support::*;

const PRODUCT: &str = "/*@ assigns \\nothing; */\nlong product(int a, int b) { return (long)a * b; }\n";

fn run(project: &Project, command: &str) -> String {
    let words: Vec<&str> = command.split(' ').collect();
    let output =
        project.command_of(words[0], &words[1..]).output().unwrap_or_else(|error| panic!("{command}: {error}"));
    assert!(output.status.success(), "{command}: {}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

fn has_overflow(result: &Value) -> bool {
    result["incomplete"].to_string().contains("signed_overflow") && !codes(result).contains(&"UNSOUND_WARNING")
}

#[test]
fn built_in_macros_and_machines_are_those_of_the_real_compilers() {
    let project = Project::new(&[]);
    let commands = [
        "x86_64-linux-gnu-gcc -std=c11 -O2 -funsigned-char -pthread",
        "x86_64-linux-gnu-gcc -m32 -std=gnu89",
        "arm-linux-gnueabihf-gcc -fshort-wchar -fsigned-char -mthumb",
        "arm-none-eabi-gcc -mbig-endian -Os -ffreestanding",
        "arm-none-eabi-gcc -mcpu=cortex-m0plus -mthumb -fno-short-enums",
        "arm-none-eabi-gcc -mcpu=cortex-m3 -mabi=aapcs-linux",
        "arm-none-eabi-gcc -mcpu=cortex-m4",
        "arm-none-eabi-gcc -mcpu=cortex-m7",
        "arm-none-eabi-gcc -mcpu=cortex-m23",
        "arm-none-eabi-gcc -mcpu=cortex-m33",
        "aarch64-linux-gnu-gcc",
        "riscv64-unknown-elf-gcc",
        "riscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32",
    ];
    for command in commands {
        let build = Build::new(command.split(' ').map(str::to_owned).collect());
        let ours = predefined::macros(Platform::of_build(&build, Arch::X86_64).unwrap(), &build);
        let real = read_macros(&run(&project, &format!("{command} -dM -E -x c /dev/null")));
        assert_eq!(Machine::new(&ours, false), Machine::new(&real, false), "{command}");
        let claim = |(name, value): (&String, &String)| match name.ends_with("_TYPE__") {
            true => format!("_Static_assert(__builtin_types_compatible_p({name}, {value}), \"{name}\");\n"),
            false => format!("_Static_assert({name} == {value} && sizeof({name}) == sizeof({value}), \"{name}\");\n"),
        };
        let is_version = |name: &str| ["__GNUC__", "__GNUC_MINOR__", "__GNUC_PATCHLEVEL__"].contains(&name);
        project.write("claims.c", ours.iter().filter(|(name, _)| !is_version(name)).map(claim).collect::<String>());
        run(&project, &format!("{command} -w -fsyntax-only claims.c"));
    }
}

#[test]
fn each_compiler_confirms_the_standard_types_and_constants() {
    let types = "int8_t uint16_t int32_t uint64_t int_least32_t int_fast8_t uint_fast16_t int_fast32_t uint_fast64_t \
        intptr_t uintmax_t size_t ptrdiff_t wchar_t time_t";
    let macros = "RAND_MAX BUFSIZ FOPEN_MAX FILENAME_MAX L_tmpnam TMP_MAX EOF EILSEQ ETIMEDOUT ENOSYS CHAR_MIN CHAR_MAX \
        LONG_MIN ULONG_MAX SIZE_MAX PTRDIFF_MIN WCHAR_MAX INT32_MAX UINT32_MAX INT64_MIN INT_FAST16_MAX UINT_FAST8_MAX \
        UCHAR_MAX USHRT_MAX UINT_LEAST16_MAX INTMAX_MAX UINTPTR_MAX LDBL_MANT_DIG";
    let headers = "errno float limits stddef stdint stdio stdlib time";
    let each = |list: &str, line: fn(&str) -> String| list.split(' ').map(line).collect::<String>();
    let source = format!(
        "{}struct mixed {{ char a; long long b; short c; double d; }};\nenum level {{ LOW = -1, HIGH = 300 }};\n\
         {}{}const float largest = FLT_MAX;\n\
         const unsigned long long layout[] = {{ sizeof(struct mixed), offsetof(struct mixed, d), sizeof(enum level), HIGH }};\n\
         /*@ assigns \\nothing; */\nvoid f(void) {{}}\n",
        each(headers, |name| format!("#include <{name}.h>\n")),
        each(types, |name| format!("{name} a_{name};\n")),
        each(macros, |name| format!("const unsigned long long the_{name} = {name};\n")),
    );
    let project = Project::new(&[("a.c", &source)]);
    for (cc, machine) in [
        ("x86_64-linux-gnu-gcc", "gcc_x86_64"),
        ("arm-linux-gnueabihf-gcc", "arm32"),
        ("arm-none-eabi-gcc", "arm32, bare metal, short enums"),
        ("aarch64-linux-gnu-gcc", "aarch64"),
    ] {
        // On 32-bit Linux its width is the distribution's choice.
        project.write("a.c", if machine == "arm32" { source.replace("time_t a_time_t;", "") } else { source.clone() });
        let result = project.check(&["a.c", "--cc", cc]);
        assert_proved(&result);
        assert_eq!(result["target"], json!({"machine": machine, "dialect": "gnu17", "from": "cc", "confirmed_by": cc}));
    }
}

#[test]
fn the_standard_headers_load_for_each_built_in_target() {
    let headers = "assert ctype errno fenv float inttypes iso646 limits locale math setjmp signal stdarg stdbool stddef \
        stdint stdio stdlib string time wchar wctype";
    let includes: String = headers.split(' ').map(|name| format!("#include <{name}.h>\n")).collect();
    let code = "/*@ assigns \\nothing; ensures \\result >= 15; */\nint digits(void) { return LDBL_DIG; }\n";
    let project = Project::new(&[("a.c", &(includes + code))]);
    for machdep in ["arm32", "aarch64", "riscv32", "riscv64"] {
        assert_proved(&project.check(&["a.c", "--machdep", machdep]));
    }
}

#[test]
fn the_real_compiler_decides_a_branch_that_the_table_cannot() {
    let source = "/*@ assigns \\nothing; ensures \\result == 1; */\nint f(void)\n{\n#if __ARM_FP\n    return 1;\n#else\n    return 0;\n#endif\n}\n";
    let project = Project::new(&[("a.c", source)]);
    assert_proved(&project.check(&["a.c", "--machdep", "arm32", "--cc", "arm-linux-gnueabihf-gcc"]));
    entry(&project.check(&["a.c", "--cc", "arm-none-eabi-gcc", "--timeout", "1"]), "GOAL_NOT_VALID");
}

#[test]
fn a_compiler_for_another_machine_or_one_that_fails_blocks() {
    let project =
        Project::new(&[("a.c", "#include <stdlib.h>\n/*@ assigns \\nothing; */\nint f(void) { return RAND_MAX; }\n")]);
    let reason =
        |flags: &[&str]| entry(&project.check(&[&["a.c"], flags].concat()), "UNSOUND_WARNING")["reason"].to_string();
    assert!(reason(&["--machdep", "arm32", "--cc", "aarch64-linux-gnu-gcc"]).contains("contradicts"));
    // Debian's has no C library.
    assert!(reason(&["--machdep", "riscv32", "--cc", "riscv64-unknown-elf-gcc"]).contains("stdlib.h"));
    entry(&project.check(&["a.c", "--cc", "false"]), "LOAD_FAILED");
    assert_eq!(project.run(&["check", "a.c", "--cc", "gcc -m32"]).status.code(), Some(2));
}

#[test]
fn cmakes_databases_give_the_target() {
    let lists = "cmake_minimum_required(VERSION 3.13)\nproject(p C)\nset(CMAKE_C_STANDARD 11)\n\
        add_library(one STATIC a.c)\nif(NOT CMAKE_CROSSCOMPILING)\nadd_library(two SHARED a.c)\nendif()\n";
    let project = Project::new(&[("a.c", PRODUCT), ("CMakeLists.txt", lists)]);
    let cmake =
        "cmake -S . -DCMAKE_EXPORT_COMPILE_COMMANDS=ON -DCMAKE_BUILD_TYPE=RelWithDebInfo -DCMAKE_C_COMPILER_WORKS=1";
    run(&project, &format!("{cmake} -B host"));
    run(
        &project,
        &format!(
            "{cmake} -B arm -DCMAKE_SYSTEM_NAME=Generic -DCMAKE_C_COMPILER=arm-none-eabi-gcc -DCMAKE_C_FLAGS=-mcpu=cortex-m4"
        ),
    );
    let result = project.check(&["--compilation-database", "host"]);
    assert_proved(&result);
    assert_eq!(result["target"]["dialect"], "gnu11");
    assert!(has_overflow(&project.check(&["--compilation-database", "arm", "--timeout", "1"])));
}

#[test]
fn bears_database_gives_the_target() {
    let makefile = "a.o: a.c\n\triscv64-unknown-elf-gcc -march=rv32imac -mabi=ilp32 -Os -MMD -MP -MF a.d -ffunction-sections -c a.c -o a.o\n";
    let project = Project::new(&[("a.c", PRODUCT), ("Makefile", makefile)]);
    run(&project, "bear -- make");
    for cc in [&[][..], &["--cc", "riscv64-unknown-elf-gcc"]] {
        let result = project.check(&[&["--compilation-database", ".", "--timeout", "1"], cc].concat());
        assert!(has_overflow(&result) && result["target"]["machine"] == "riscv32", "{result}");
    }
}
