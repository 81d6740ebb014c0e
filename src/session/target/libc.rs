//! Headers that give Frama-C's libc the types and constants of the target's: glibc on Linux, and newlib elsewhere.
//! They wrap its headers, and hold only macros.

use super::machine::{Int, Machine, Rank};
use super::platform::Arch;

/// Stands in for each header of libc, whose name replaces `@`.
pub const WRAPPER: &str = "#include <__fc_target_library.h>\n#include_next <@>\n#include <__fc_target_repairs.h>\n";

/// The compiler brings these, so they do not announce the library. The first two need the machine's types.
const COMPILERS_OWN: [&str; 7] =
    ["stddef.h", "stdarg.h", "float.h", "stdbool.h", "iso646.h", "stdalign.h", "stdnoreturn.h"];

/// What Frama-C's headers read from its description of the machine, for glibc and for newlib.
const PARAMETERS: [(&str, &str, &str); 8] = [
    ("RAND_MAX", "2147483647", "2147483647"),
    ("BUFSIZ", "8192", "1024"),
    ("FOPEN_MAX", "16", "20"),
    ("FILENAME_MAX", "4096", "1024"),
    ("L_tmpnam", "20", "1024"),
    ("TMP_MAX", "238328", "26"),
    ("PATH_MAX", "4096", "1024"),
    ("TIME_T", "long", "__INT_LEAST64_T"),
];

/// Where newlib's error numbers are not Linux's.
const NEWLIB_ERRORS: &str = "ENOMSG=35 EIDRM=36 EDEADLK=45 ENOLCK=46 EMULTIHOP=74 EBADMSG=77 ENOSYS=88 ENOTEMPTY=90 \
    ENAMETOOLONG=91 ELOOP=92 EAFNOSUPPORT=106 EPROTOTYPE=107 ENOTSOCK=108 ENOPROTOOPT=109 EADDRINUSE=112 \
    ECONNABORTED=113 ENETUNREACH=114 ENETDOWN=115 ETIMEDOUT=116 EHOSTDOWN=117 EHOSTUNREACH=118 EINPROGRESS=119 \
    EALREADY=120 EDESTADDRREQ=121 EMSGSIZE=122 EPROTONOSUPPORT=123 EADDRNOTAVAIL=125 ENETRESET=126 EISCONN=127 \
    ENOTCONN=128 EDQUOT=132 ESTALE=133 ENOTSUP=134 EILSEQ=138 EOVERFLOW=139 ECANCELED=140 ENOTRECOVERABLE=141 \
    EOWNERDEAD=142";

/// Frama-C's have the type `double`.
const FLOAT_LIMITS: [(&str, &str); 4] = [
    ("FLT_MAX", "0x1.fffffep+127F"),
    ("FLT_MIN", "0x1p-126F"),
    ("FLT_EPSILON", "0x1p-23F"),
    ("FLT_TRUE_MIN", "0x1p-149F"),
];

fn define(name: &str, value: &str) -> String {
    format!("#undef {}\n#define {name} {value}\n", name.split('(').next().unwrap_or(name))
}

/// Frama-C's own macros for them, which are in decimal.
fn limits(int: Int) -> (String, String) {
    let name = ["CHAR", "SHRT", "INT", "LONG", "LLONG"][int.rank as usize];
    let signed = if int.rank == Rank::Char { "SCHAR" } else { name };
    match int.unsigned {
        true => (format!("0{}", int.suffix()), format!("__FC_U{name}_MAX")),
        false => (format!("__FC_{signed}_MIN"), format!("__FC_{signed}_MAX")),
    }
}

/// The generations of Frama-C spell some of these differently, so each spelling is defined.
fn types(machine: &Machine) -> String {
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
    if machine.pointer == 2 {
        text += &["__FC_INT_MIN", "__FC_SHRT_MIN"].map(|name| define(name, "(-32767 - 1)")).concat();
        text += &define("__FC_USHRT_MAX", "65535U");
    }
    for (name, glibc, newlib) in PARAMETERS {
        text += &define(&format!("__FC_{name}"), if machine.linux { glibc } else { newlib });
    }
    for (name, number) in NEWLIB_ERRORS.split(' ').filter_map(|item| item.split_once('=')).filter(|_| !machine.linux) {
        text += &define(&format!("__FC_{name}"), number);
    }
    text += &define("__FC_BYTE_ORDER", if machine.layout.little_endian { "__LITTLE_ENDIAN" } else { "__BIG_ENDIAN" });
    if machine.layout.char_is_unsigned {
        text += &define("__CHAR_UNSIGNED__", "1");
    }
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
fn repair(header: &str, macros: &[(String, String)]) -> String {
    let Some((first, _)) = macros.first() else { return String::new() };
    let first = first.split('(').next().unwrap_or(first);
    let definitions: String = macros.iter().map(|(name, value)| define(name, value)).collect();
    format!(
        "#if (defined __FC_{header} || defined __FC_{header}_H) && defined {first} && !defined __FC_TARGET_{header}\n\
         #define __FC_TARGET_{header}\n{definitions}#endif\n"
    )
}

fn repairs(machine: &Machine) -> String {
    let mut stdint = Vec::new();
    for (name, int) in machine.integers.iter().filter(|(name, _)| !name.contains('_')) {
        if ["8", "16", "32", "64", "MAX"].iter().any(|size| name.ends_with(size)) {
            let suffix = int.suffix();
            stdint
                .push((format!("{name}_C(c)"), if suffix.is_empty() { "c".into() } else { format!("c ## {suffix}") }));
        }
    }
    // Frama-C spells these for an int of 32 bits.
    for (name, int) in machine.integers.iter().filter(|(name, _)| machine.pointer == 2 && name.ends_with("16")) {
        let (min, max) = limits(*int);
        stdint.extend(
            [(format!("{name}_MAX"), max)].into_iter().chain((!int.unsigned).then(|| (format!("{name}_MIN"), min))),
        );
    }
    let mut float = vec![("FLT_EVAL_METHOD".to_owned(), "__FLT_EVAL_METHOD__".to_owned())];
    float.extend(FLOAT_LIMITS.map(|(name, value)| (name.to_owned(), value.to_owned())));
    if !machine.arch.is_some_and(|arch| arch.is_x86() || arch == Arch::Avr8) {
        let names = "MANT_DIG DIG MIN_EXP MIN_10_EXP MAX_EXP MAX_10_EXP MAX MIN EPSILON".split(' ');
        float.extend(names.map(|name| (format!("LDBL_{name}"), format!("__LDBL_{name}__"))));
    }
    let one =
        |name: &str, glibc: &str, newlib: &str| [(name.into(), if machine.linux { glibc } else { newlib }.into())];
    [
        repair("STDINT", &stdint),
        repair("FLOAT", &float),
        repair("TIME", &one("CLOCKS_PER_SEC", "1000000L", "100")),
        repair("NETINET_IN", &one("INADDR_ANY", "0U", "0U")),
        repair("LIMITS", &one("MB_LEN_MAX", "16", "1")),
    ]
    .concat()
}

/// Each with its name.
pub fn headers(machine: &Machine) -> Vec<(String, String)> {
    let shared = [("types", types(machine)), ("library", library(machine)), ("repairs", repairs(machine))];
    let own = COMPILERS_OWN.iter().enumerate().map(|(index, name)| {
        let types = if index < 2 { "#include <__fc_target_types.h>\n" } else { "" };
        ((*name).to_owned(), format!("{types}#include_next <{name}>\n#include <__fc_target_repairs.h>\n"))
    });
    shared.into_iter().map(|(name, text)| (format!("__fc_target_{name}.h"), text)).chain(own).collect()
}
