//! The instrumented program is printed against Frama-C's libc, and compiled against the system's.

/// Frama-C turns a call of `printf` into one of `printf_va_1`, a prototype that nothing defines.
fn original(name: &str) -> Option<&str> {
    if let Some(overload) = name.strip_prefix("__va_") {
        return overload.split('_').next().filter(|base| ["fcntl", "ioctl", "open", "openat"].contains(base));
    }
    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let base = stem.strip_suffix("_va_").or_else(|| stem.strip_suffix("_fallback_"))?;
    (stem.len() < name.len()).then_some(base)
}

/// Variables such as `__fc_time_tm` stand for libc's state in contracts, and exist in no real libc.
fn tracks_model_variable(line: &str) -> bool {
    let call = line.trim().split_once("((void *)(");
    call.is_some_and(|(function, operand)| {
        function.starts_with("__e_acsl_")
            && operand.trim_start_matches("& ").starts_with("__fc_")
            && operand.ends_with(';')
    })
}

/// Statements are indented. The prototypes are not, and stay as they are.
pub fn for_system_libc(code: &str, user_functions: &[String]) -> String {
    let mut restored = String::with_capacity(code.len());
    for line in code.split_inclusive('\n').filter(|line| !tracks_model_variable(line)) {
        for piece in line.split_inclusive(|c: char| !c.is_ascii_alphanumeric() && c != '_') {
            let called = piece.strip_suffix('(').filter(|_| line.starts_with(' '));
            match called.and_then(|name| original(name).filter(|_| !user_functions.iter().any(|own| own == name))) {
                Some(name) => restored.extend([name, "("]),
                None => restored.push_str(piece),
            }
        }
        if line.starts_with(' ') && line.trim_start().starts_with("__e_acsl_memory_init(") && line.ends_with(";\n") {
            restored.push_str("  __restore_environment();\n");
        }
    }
    restored
}

#[cfg(test)]
mod tests {
    #[test]
    fn calls_are_restored_and_all_else_stays() {
        let code = "int printf_va_1(char *f);\n  n = printf_va_1(f);\n  __va_open_void(p,0);\n  mine_va_2(x_va_);\n";
        let expected = "int printf_va_1(char *f);\n  n = printf(f);\n  open(p,0);\n  mine_va_2(x_va_);\n";
        assert_eq!(super::for_system_libc(code, &["mine_va_2".into()]), expected);
    }

    #[test]
    fn only_real_variables_are_tracked() {
        let real = "  __e_acsl_store_block((void *)(& g),4UL);\n";
        let code = format!("  __e_acsl_store_block((void *)(& __fc_time_tm),36UL);\n{real}");
        assert_eq!(super::for_system_libc(&code, &[]), real);
    }
}
