//! What may reach a compiler's command line from a repository or a tool call. gcc splits `-DX` into `-D` and `X`, gives
//! a source's base name to cc1 as a word of its own, and cc1 reads options from the file behind any word's leading `@`.

use crate::paths;

pub const DIRECTORY_FLAGS: [&str; 4] = ["-I", "-iquote", "-isystem", "-idirafter"];
pub const HEADER_FLAGS: [&str; 2] = ["-include", "-imacros"];
pub const MACRO_FLAGS: [&str; 2] = ["-D", "-U"];
pub const RENAMING: &str = "-fmacro-prefix-map=";
/// The macros that a prefix map changes.
pub const FILE_MACROS: [&str; 2] = ["__FILE__", "__BASE_FILE__"];

const AT_SIGN: &str = "starts with @, which makes the compiler read options from a file";

/// Why the text cannot be a flag's value, if it cannot.
pub fn fault_of_value(value: &str) -> Option<&'static str> {
    match value.trim_start().chars().next() {
        None => Some("is empty"),
        Some('-') => Some("starts with a dash; give the value without a compiler flag"),
        Some('@') => Some(AT_SIGN),
        _ => value.contains(['\0', '\n', '\r']).then_some("holds a line break or a NUL"),
    }
}

/// Accepts only one of the preprocessor's flags, joined to a value that no compiler takes for anything else.
pub fn check_flag(flag: &str) -> Result<(), String> {
    let value_of = |names: &[&str]| names.iter().find_map(|name| flag.strip_prefix(name));
    let fault = match (value_of(&DIRECTORY_FLAGS), value_of(&HEADER_FLAGS).or(value_of(&MACRO_FLAGS))) {
        (Some(directory), _) if !directory.starts_with('/') => Some("is not an absolute path"),
        (Some(value), _) | (None, Some(value)) => fault_of_value(value),
        (None, None) => Some("is not for the preprocessor"),
    };
    fault.map_or(Ok(()), |fault| Err(format!("the value of {flag:?} {fault}")))
}

/// `file` is absolute.
pub fn check_source(file: &str) -> Result<(), String> {
    match file.rsplit('/').next().is_some_and(|name| name.starts_with('@')) {
        true => Err(format!("the name of {} {AT_SIGN}; rename the file", paths::shown(file))),
        false => Ok(()),
    }
}
