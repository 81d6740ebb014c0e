//! Without a real compiler: which macros of a conditional have a value, or an absence, that can be relied on.

use super::platform::Platform;
use super::predefined;
use crate::session::target::confirm::SETTLED;
use crate::session::target::machine::Arch;
use crate::session::target::outline::Outline;
use crate::session::target::trace::{Source, Trace};
use crate::session::target::{Profile, is_listed};
use std::collections::BTreeSet;

/// Only the user defines these, or our own entry covers them.
const NEVER_PREDEFINED: &str = "__cplusplus __ASSEMBLER__ __OBJC__ __FRAMAC* __FC_* __fc_* _GNU_SOURCE _DEBUG _FILE_OFFSET_BITS \
    __DOXYGEN__ __KERNEL__ __COVERITY__ __CPPCHECK__ __clang_analyzer__ __INTELLISENSE__ __VA_ARGS__ __LINE__ _Pragma";

/// Of other systems, compilers and processors than the built-in ones.
const FOREIGN: &str = "_WIN16 _WIN32* _WIN64 __WIN32* __WINDOWS__ _MSC_* _MSVC_* _M_* __MINGW* __CYGWIN* __APPLE__ __MACH__ \
    __FreeBSD* __NetBSD__ __OpenBSD__ __DragonFly__ __sun __sun__ __SVR4 _AIX __hpux __HAIKU__ __QNX* __ANDROID* __VMS \
    __MSDOS__ __OS2__ __EMSCRIPTEN__ __wasm* __BORLANDC__ __TURBOC__ __WATCOMC__ __INTEL_COMPILER __ICC* __IAR_* __CC_ARM \
    __ARMCC_VERSION __TI_* __TASKING__ __CSMC__ __ghs__ __SDCC* __XC* __C51__ __TINYC__ __SUNPRO_C __IBMC__ __COMPCERT__ \
    __CUDACC__ __MSP430* __mips* __MIPS* __powerpc* __ppc* __PPC* __sparc* __s390* __ia64* __alpha* __m68k__ \
    __XTENSA__ __xtensa__ __loongarch* __hppa__ __sh__ __FAST_MATH__";

/// The built-in table has these exactly when the compiler does.
const DECIDED: &str = "__x86_64* __amd64* __i386* __arm__ __aarch64__ __riscv __LP64__ _LP64 __SIZEOF_INT128__ \
    __CHAR_UNSIGNED__ __linux* __gnu_linux__ __unix* __clang__ __llvm__ __STRICT_ANSI__ __STDC_VERSION__ __OPTIMIZE* \
    __NO_INLINE__ __GNUC_STDC_INLINE__ __GNUC_GNU_INLINE__ __ARMEL__ __ARMEB__ __AARCH64E* __ARM_BIG_ENDIAN \
    __ARM_64BIT_STATE __GLIBC__ __GNU_LIBRARY__ __UCLIBC__ __BIONIC__";

const VERSIONS: &str = "__GNUC__ __GNUC_MINOR__ __GNUC_PATCHLEVEL__ __clang_major__ __clang_minor__";

/// Whether the macro's value follows from a version of the compiler that is not known.
pub fn is_guessed(name: &str, profile: &Profile) -> bool {
    let Profile { build, compiler, .. } = profile;
    match name {
        "__STDC_VERSION__" if compiler.is_none() => !build.compiler.is_empty() && build.dialect().is_none(),
        // The draft of C23 had another number.
        "__STDC_VERSION__" => profile.is_other_version() && build.dialect().is_some_and(|d| is_listed("gnu2* c2*", d)),
        _ => is_listed(VERSIONS, name) && (compiler.is_none() || profile.is_other_version()),
    }
}

fn is_decided(name: &str, platform: Platform, profile: &Profile) -> bool {
    let Platform { arch, linux, clang } = platform;
    let has_core = predefined::core(&profile.build).is_some();
    let lists = [
        (true, FOREIGN),
        (true, DECIDED),
        (!arch.is_x86(), "__SSE* __SSSE3__ __AVX* __MMX__ __BMI* __i486* __i586* __i686*"),
        (arch != Arch::Avr8, "__AVR*"),
        (!matches!(arch, Arch::Arm32 | Arch::Aarch64), "__ARM_*"),
        (!matches!(arch, Arch::Riscv32 | Arch::Riscv64), "__riscv*"),
        (
            arch != Arch::Arm32 || has_core,
            "__thumb* __ARM_ARCH_4* __ARM_ARCH_5* __ARM_ARCH_6* __ARM_ARCH_7* __ARM_ARCH_8M* __ARM_ARCH_8_1M*",
        ),
        (profile.build.last("-mthumb -marm").is_some(), "__thumb__"),
        (linux, "__NEWLIB* _NEWLIB_VERSION __PICOLIBC__ __WORDSIZE __BYTE_ORDER __LITTLE_ENDIAN __BIG_ENDIAN"),
        (!clang, "__clang_* __ILP32__ _ILP32 __LITTLE_ENDIAN__ __BIG_ENDIAN__"),
        (profile.build.last("-fsanitize=*").is_none(), "__SANITIZE_*"),
    ];
    lists.iter().any(|(applies, list)| *applies && is_listed(list, name))
}

fn is_reserved(name: &str) -> bool {
    name.strip_prefix('_').is_some_and(|rest| rest.starts_with(|c: char| c == '_' || c.is_ascii_uppercase()))
}

/// The macros that the user's files define for themselves, and not merely in case the compiler has not.
pub fn users_own<'a>(outlines: impl Iterator<Item = &'a Outline>) -> BTreeSet<&'a str> {
    let mut own = BTreeSet::new();
    for outline in outlines {
        for (index, group) in outline.groups.iter().enumerate() {
            let is_fallback = |name: &String| {
                let around = outline.enclosing(index).flat_map(|group| outline.chain(group));
                around.map(|group| &outline.groups[group]).any(|group| !group.is_guard && group.test.contains(name))
            };
            own.extend(group.defines.iter().filter(|name| !is_fallback(name)).map(String::as_str));
        }
    }
    own
}

pub struct Knowledge<'a> {
    pub profile: &'a Profile,
    pub trace: &'a Trace,
    pub users_own: &'a BTreeSet<&'a str>,
}

impl Knowledge<'_> {
    fn knows(&self, name: &str) -> bool {
        let source = self.trace.macros.get(name).map(|definition| definition.source);
        let is_decided = self.profile.platform.is_some_and(|platform| is_decided(name, platform, self.profile));
        match source {
            Some(Source::Given) => !is_guessed(name, self.profile),
            _ if is_decided || self.users_own.contains(name) || is_listed(NEVER_PREDEFINED, name) => true,
            Some(Source::Library) => is_listed(SETTLED, name),
            Some(Source::User) | None => !is_reserved(name),
        }
    }

    /// `defined X && ...`, where X is surely not.
    fn is_false(&self, words: &[&str]) -> bool {
        let plain: Vec<&str> = words.iter().copied().filter(|word| !["(", ")"].contains(word)).collect();
        let is_absent = |name: &str| self.knows(name) && !self.trace.macros.contains_key(name);
        let is_conjunction = !(words.contains(&"?") || (words[0] == "(" && words.contains(&"|")));
        is_conjunction && matches!(plain[..], ["defined", name, "&", "&", ..] if is_absent(name))
    }

    /// The first macro of a directive's condition that is not known.
    pub fn unknown_in(&self, test: &[String]) -> Option<String> {
        let mut depth = 0;
        let words: Vec<&str> = test.iter().map(String::as_str).collect();
        let is_bar = |word: &&str| {
            depth += i32::from(*word == "(") - i32::from(*word == ")");
            depth == 0 && *word == "|"
        };
        let is_ifdef = words.first()?.ends_with("def");
        for part in words[1..].split(is_bar).filter(|part| !part.is_empty() && !self.is_false(part)) {
            for (at, word) in part.iter().enumerate() {
                let asks_presence = is_ifdef || matches!(part[..at], [.., "defined"] | [.., "defined", "("]);
                // Every GCC that is still in use passes these tests alike.
                let is_ancient = match (*word, &part[at + 1..]) {
                    ("__GNUC__", [">", "=", old, ..] | ["<", old, ..]) => is_listed("2 3 4", old),
                    ("__GNUC__", [">", old, ..]) => is_listed("2 3", old),
                    ("__STDC_VERSION__", [">", "=", old, ..] | ["<", old, ..]) => is_listed("199* 201112*", old),
                    ("__STDC_VERSION__", [">", old, ..]) => is_listed("199*", old),
                    (word, _) => asks_presence && is_listed("__GNUC__ __STDC_VERSION__", word),
                };
                if is_ancient && self.profile.platform.is_some() {
                    continue;
                }
                let reached = if asks_presence { BTreeSet::from([*word]) } else { self.trace.reach(word) };
                if let Some(name) = reached.into_iter().find(|name| !self.knows(name)) {
                    return Some(name.to_owned());
                }
            }
        }
        None
    }
}
