//! Headers that give Frama-C's libc the machine's types and glibc's constants. They wrap its headers, and hold only
//! macros.

use super::machine::{Int, Machine, Rank};
use serde::Serialize;

/// Stands in for each header of libc, whose name replaces `@`.
pub const WRAPPER: &str = "#include <__fc_target_library.h>\n#include_next <@>\n#include <__fc_target_repairs.h>\n";

/// The compiler brings these, so they do not announce the library. The first two need the machine's types.
const COMPILERS_OWN: [&str; 7] =
    ["stddef.h", "stdarg.h", "float.h", "stdbool.h", "iso646.h", "stdalign.h", "stdnoreturn.h"];

/// What Frama-C's headers read from its description of the machine.
const PARAMETERS: [(&str, &str); 8] = [
    ("RAND_MAX", "2147483647"),
    ("BUFSIZ", "8192"),
    ("FOPEN_MAX", "16"),
    ("FILENAME_MAX", "4096"),
    ("L_tmpnam", "20"),
    ("TMP_MAX", "238328"),
    ("PATH_MAX", "4096"),
    ("TIME_T", "long"),
];

/// Frama-C's have the type `double`.
const FLOAT_LIMITS: [(&str, &str); 4] = [
    ("FLT_MAX", "0x1.fffffep+127F"),
    ("FLT_MIN", "0x1p-126F"),
    ("FLT_EPSILON", "0x1p-23F"),
    ("FLT_TRUE_MIN", "0x1p-149F"),
];

/// Macros with their values, by the header that defines them. They override those of glibc on x86-64.
#[derive(Debug, Default)]
pub struct Departures {
    pub machdep: Vec<(String, String)>,
    pub stdint: Vec<(String, String)>,
    pub float: Vec<(String, String)>,
    pub time: Vec<(String, String)>,
    pub limits: Vec<(String, String)>,
}

fn define(name: &str, value: &str) -> String {
    format!("#undef {}\n#define {name} {value}\n", name.split('(').next().unwrap_or(name))
}

/// Frama-C's own macros for them, which are in decimal.
pub fn limits(int: Int) -> (String, String) {
    let name = ["CHAR", "SHRT", "INT", "LONG", "LLONG"][int.rank as usize];
    let signed = if int.rank == Rank::Char { "SCHAR" } else { name };
    match int.unsigned {
        true => (format!("0{}", int.suffix()), format!("__FC_U{name}_MAX")),
        false => (format!("__FC_{signed}_MIN"), format!("__FC_{signed}_MAX")),
    }
}

/// The generations of Frama-C spell some of these differently, so each spelling is defined.
fn types(machine: &Machine, departures: &Departures) -> String {
    let mut text = String::from("#ifndef __FC_TARGET_TYPES\n#define __FC_TARGET_TYPES\n#include <__fc_machdep.h>\n");
    for (name, int) in &machine.integers {
        let (min, max) = limits(*int);
        text += &define(&format!("__{name}_T"), &int.spelling());
        if let Some(start) = name.strip_suffix("MAX") {
            text += &define(&format!("__{start}_MAX_T"), &int.spelling());
        }
        for start in ["__", "__FC_"] {
            text += &(define(&format!("{start}{name}_MIN"), &min) + &define(&format!("{start}{name}_MAX"), &max));
        }
        if let Some(size) = name.strip_prefix("INT") {
            let prefix = format!("\"{}\"", int.rank.printf_prefix());
            text += &define(&format!("__PRI{size}_PREFIX"), &prefix);
            text += &define(&format!("__PRI{}_PREFIX", size.replace('_', "")), &prefix);
        }
    }
    // These have the type int, which the snapshot past 33.0 gets wrong.
    text += &(define("__FC_UCHAR_MAX", "255") + &define("__FC_USHRT_MAX", "65535"));
    text += &define("__FC_BYTE_ORDER", "__LITTLE_ENDIAN");
    text.extend(PARAMETERS.map(|(name, value)| define(&format!("__FC_{name}"), value)));
    text.extend(departures.machdep.iter().map(|(name, value)| define(name, value)));
    text + "#endif\n"
}

fn library(machine: &Machine) -> String {
    let name = if machine.linux { "#define __GLIBC__ 2\n#define __GNU_LIBRARY__ 6\n" } else { "" };
    format!(
        "#ifndef __FC_TARGET_LIBRARY\n#define __FC_TARGET_LIBRARY\n#include <__fc_target_types.h>\n{name}\
         #ifndef _POSIX_C_SOURCE\n#define _POSIX_C_SOURCE 200809L\n#endif\n#endif\n"
    )
}

/// Replaces macros that a header fixes in its own text, once, when it has defined them.
fn repair(header: &str, macros: Vec<(String, String)>, departures: &[(String, String)]) -> String {
    let Some((first, _)) = macros.first() else { return String::new() };
    let first = first.split('(').next().unwrap_or(first);
    let definitions: String = macros.iter().chain(departures).map(|(name, value)| define(name, value)).collect();
    format!(
        "#if (defined __FC_{header} || defined __FC_{header}_H) && defined {first} && !defined __FC_TARGET_{header}\n\
         #define __FC_TARGET_{header}\n{definitions}#endif\n"
    )
}

fn repairs(machine: &Machine, departures: &Departures) -> String {
    let mut stdint = Vec::new();
    for (name, int) in machine.integers.iter().filter(|(name, _)| !name.contains('_')) {
        if ["8", "16", "32", "64", "MAX"].iter().any(|size| name.ends_with(size)) {
            let suffix = int.suffix();
            stdint
                .push((format!("{name}_C(c)"), if suffix.is_empty() { "c".into() } else { format!("c ## {suffix}") }));
        }
    }
    let mut float = vec![("FLT_EVAL_METHOD".to_owned(), "__FLT_EVAL_METHOD__".to_owned())];
    float.extend(FLOAT_LIMITS.map(|(name, value)| (name.to_owned(), value.to_owned())));
    let one = |name: &str, value: &str| vec![(name.to_owned(), value.to_owned())];
    [
        repair("STDINT", stdint, &departures.stdint),
        repair("FLOAT", float, &departures.float),
        repair("TIME", one("CLOCKS_PER_SEC", "1000000L"), &departures.time),
        repair("NETINET_IN", one("INADDR_ANY", "0U"), &[]),
        repair("LIMITS", one("MB_LEN_MAX", "16"), &departures.limits),
        // Frama-C 33's `stddef.h` reads this header before POSIX is asked for, when it defines nothing.
        "#ifndef SSIZE_MAX\n#undef __FC_DEFINE_SSIZE_T_H\n#endif\n".to_owned(),
    ]
    .concat()
}

#[derive(Debug, Clone, Serialize)]
pub struct Header {
    name: String,
    text: String,
}

pub fn headers(machine: &Machine, departures: &Departures) -> Vec<Header> {
    let shared = [
        ("types", types(machine, departures)),
        ("library", library(machine)),
        ("repairs", repairs(machine, departures)),
    ];
    let own = COMPILERS_OWN.iter().enumerate().map(|(index, name)| {
        let types = if index < 2 { "#include <__fc_target_types.h>\n" } else { "" };
        let text = format!("{types}#include_next <{name}>\n#include <__fc_target_repairs.h>\n");
        Header { name: (*name).to_owned(), text }
    });
    shared.into_iter().map(|(name, text)| Header { name: format!("__fc_target_{name}.h"), text }).chain(own).collect()
}
