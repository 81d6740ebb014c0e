//! The default target: x86-64 Linux, as the host's compiler describes it.

use super::machine::{Arch, Machine, Macros, read_macros};
use super::{Choice, MachineRequest, Origin, Profile, Target, is_listed};
use crate::session::options::DEFAULT_MACHDEP;
use crate::session::other_targets::platform::Platform;
use crate::session::{Step, preprocessor};
use crate::step::done;
use crate::words;
use std::path::{Path, PathBuf};
use std::time::Duration;

pub const COMPILER_LIMIT: Duration = Duration::from_secs(60);

/// A compiler that defines one of these departs from the default target, or may fuse floating operations.
const UNUSUAL: &str = "__CHAR_UNSIGNED__ __FP_FAST_FMA* __FMA__ __FMA4__";

/// `Err` holds the reason why the compiler gave none.
pub fn ask_macros(compiler: &Path, flags: &[String]) -> Step<Result<Macros, String>> {
    Step::run(preprocessor::macros_program(compiler, flags), COMPILER_LIMIT).finally(|_, output| {
        Ok(done(match output {
            Ok(output) if output.succeeded() => Ok(read_macros(&output.stdout)),
            Ok(output) => Err(words::clip(&words::one_line(&output.stderr), 300)),
            Err(failure) => Err(failure.message),
        }))
    })
}

pub fn default_dialect(macros: &Macros) -> String {
    match macros.get("__STDC_VERSION__").and_then(|version| version.get(2..4)) {
        Some("20") => "gnu2x".into(),
        year => format!("gnu{}", year.unwrap_or("17")),
    }
}

fn choice(compiler: PathBuf, macros: Macros) -> Option<Choice> {
    let machine = Machine::new(&macros, false).ok()?;
    let is_usual = machine.arch == Some(Arch::X86_64)
        && machine.linux
        && machine.layout.wchar_t == "int"
        && macros.get("__FLT_EVAL_METHOD__").is_none_or(|method| method == "0")
        && !macros.keys().any(|name| is_listed(UNUSUAL, name));
    let dialect = default_dialect(&macros);
    is_usual.then(|| Choice {
        target: Target { machine: DEFAULT_MACHDEP.into(), dialect, from: Origin::Default, confirmed_by: None },
        machdep: DEFAULT_MACHDEP.into(),
        machine: Some(MachineRequest::new(&machine, &Default::default())),
        profiles: vec![Profile {
            platform: Some(Platform { arch: Arch::X86_64, linux: true, clang: false }),
            compiler: Some((compiler, Vec::new())),
            macros,
            ..Profile::default()
        }],
        is_host: true,
        compiler_is_named: false,
        doubts: Vec::new(),
    })
}

/// `None` if the compiler builds for anything else.
pub fn choose(compiler: PathBuf) -> Step<Option<Choice>> {
    ask_macros(&compiler, &[]).map(|_, macros| Ok(macros.ok().and_then(|macros| choice(compiler, macros))))
}
