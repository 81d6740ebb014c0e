//! Files as Windows, an editor or a web page left them are read rightly, or refused with the cause.

use crate::support::{Project, assert_proved};
use crate::{RIGHT, database, place, refused};

fn utf16(text: &str) -> Vec<u8> {
    text.encode_utf16().flat_map(u16::to_le_bytes).collect()
}

#[test]
fn utf16_is_named_in_a_header_a_response_file_and_a_database() {
    let project = Project::new(&[("a.c", &format!("#include \"h.h\"\n{RIGHT}"))]);
    for header in [utf16("\u{FEFF}#define A 1\r\n"), utf16("// c\n"), [b"int a;\n".to_vec(), utf16("// c\n")].concat()]
    {
        project.write("h.h", header);
        assert_eq!(place(&refused(&project, &["a.c"], "UTF-16")), "h.h:1");
    }
    project.write("compile_commands.json", database(&["@flags"]));
    project.write("flags", utf16("-DA"));
    refused(&project, &["--compilation-database", "."], "@flags: it is in UTF-16");
    project.write("compile_commands.json", utf16(&database(&[])));
    refused(&project, &["--compilation-database", "."], "UTF-16");
}

#[test]
fn a_response_files_byte_order_mark_hides_no_flag() {
    let source = format!("#if !A\n#error no A\n#endif\n{RIGHT}");
    let project = Project::new(&[
        ("a.c", &source),
        ("flags", "\u{FEFF}-DA\r\n"),
        ("compile_commands.json", &database(&["@flags"])),
    ]);
    assert_proved(&project.check(&["--compilation-database", "."]));
}

#[test]
fn a_key_that_a_database_repeats_is_an_error() {
    let twice =
        "[{\"file\": \"a.c\", \"command\": \"cc a.c\"},\n{\"file\": \"b.c\", \"file\": \"b.s\", \"command\": \"cc\"}]";
    let project = Project::new(&[("a.c", RIGHT), ("compile_commands.json", twice)]);
    let found = refused(&project, &["--compilation-database", "."], "the key \"file\" is given twice");
    assert_eq!(place(&found), "compile_commands.json:2");
}

#[test]
fn a_no_break_space_is_named_with_its_line() {
    let project = Project::new(&[]);
    let sources: [&[u8]; 4] = [
        b"/*@ requires x > 0;\n    ensures\xC2\xA0\\result == x; */\nint f(int x) { return x; }\n",
        b"/*@ requires x > 0;\n\xA0   ensures \\result == x; */\nint f(int x) { return x; }\n",
        b"int f(int x) {\n//@ assert x\xC2\xA0== x;\nreturn x; }\n",
        b"int f(int x) {\nreturn\xC2\xA0x; }\n",
    ];
    for source in sources {
        project.write("a.c", source);
        assert_eq!(place(&refused(&project, &["a.c"], "a no-break space")), "a.c:2");
    }
}

#[test]
fn an_include_written_for_windows_is_told_its_spelling() {
    let project = Project::new(&[("inc/Sub/Regs.h", "")]);
    let cases = [
        ("\"inc\\Sub\\Regs.h\"", "a backslash separates directories only on Windows; write inc/Sub/Regs.h"),
        ("<sub/regs.H>", "letter case matters in file names here; write Sub/Regs.h"),
        ("<Sys\\Types.h>", "and letter case matters here; write sys/types.h"),
        ("\"absent.h\"", "absent.h: No such file"),
    ];
    for (name, reason) in cases {
        project.write("a.c", format!("\n#include {name}\n"));
        assert_eq!(place(&refused(&project, &["a.c", "-I", "inc"], reason)), "a.c:2");
    }
}
