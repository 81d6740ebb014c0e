//! What a compile command says besides the preprocessor's flags. A flag that is on no list is unknown, and blocks.

use crate::session::arguments::fault_of_value;
use crate::session::target::is_listed;

/// They change nothing in what the code means, and define no macro. A final `*` stands for any ending.
const HARMLESS: &str = "-c -S -E -v -w -W* -pedantic* -g* -pipe -save-temps* -M -MM -MD -MMD -MP -MG -MF* -MT* -MQ* -MJ* -o* \
    -L* -l* -T* -s -static* -shared* -pie -no-pie -rdynamic -nostdlib -nostartfiles -nodefaultlibs -fuse-ld=* -pg -p \
    --coverage -ftest-coverage -fprofile-* -Qunused-arguments --param* -xc -fdiagnostics-* -fno-diagnostics-* \
    -fcolor-diagnostics -fno-color-diagnostics -fmessage-length=* -fmax-errors=* -ferror-limit=* -fanalyzer \
    -fdebug-* -ffile-prefix-map=* -fmacro-prefix-map=* -frecord-gcc-switches -fverbose-asm -fstack-usage \
    -fcallgraph-info* -fdump-* -frandom-seed=* -flto* -ffat-lto-objects -fno-fat-lto-objects -fuse-linker-plugin \
    -fvisibility=* -fwhole-program -fno-lto -fmerge-constants -fconserve-stack -ftrivial-auto-var-init=* \
    -fzero-call-used-regs=* -falign-* -fno-align-* -ftree-* -fno-tree-* -fipa-* -fno-ipa-* -fno-builtin* -fbuiltin \
    -fexcess-precision=standard -fno-fast-math -fmath-errno -fsigned-bitfields -fcyclomatic-complexity \
    -no-canonical-prefixes -fno-canonical-system-headers -fansi-escape-codes -fpch-* -fpatchable-function-entry=* \
    -ftls-model=* -mtls-dialect=* -mtp=* -mindirect-branch* -mfunction-return=* -mretpoline* -mharden-sls=* \
    -mpreferred-stack-boundary=* -mskip-rax-setup -mno-fp-ret-in-387 -mcall-prologues -fno-allow-store-data-races \
    -specs=nano.specs -specs=nosys.specs -specs=rdimon.specs -specs=/usr/lib/rpm/redhat/redhat-hardened-* \
    -specs=/usr/lib/rpm/redhat/redhat-annobin-cc1 -specs=/usr/share/dpkg/pie-compile.specs -mlong-calls -mno-long-calls -mrelax -mno-relax -msave-restore -mno-save-restore \
    -msmall-data-limit=* -mred-zone -mno-red-zone -momit-leaf-frame-pointer -mno-omit-leaf-frame-pointer \
    -moutline-atomics -mno-outline-atomics -mno-sched-prolog -mslow-flash-data";

/// Harmless too, as `-fNAME` and as `-fno-NAME`.
const HARMLESS_SWITCHES: &str = "function-sections data-sections common printf-return-value omit-frame-pointer \
    unwind-tables asynchronous-unwind-tables inline-functions inline-small-functions inline-functions-called-once \
    unroll-loops plt semantic-interposition stack-clash-protection stack-check delete-null-pointer-checks ident \
    optimize-sibling-calls jump-tables zero-initialized-in-bss strict-volatile-bitfields var-tracking \
    var-tracking-assignments reorder-functions reorder-blocks toplevel-reorder defer-pop move-loop-invariants \
    eliminate-unused-debug-types show-column strength-reduce";

/// They choose the machine, the dialect or predefined macros. Only these, and the preprocessor's, reach a real compiler.
const FOLLOWED: &str = "-O -O0 -O1 -O2 -O3 -Os -Og -Oz -ansi -trigraphs -pthread -ffreestanding -fhosted -nostdinc \
    -fstrict-aliasing -fno-strict-aliasing -ftrapv -fno-trapv -fstrict-overflow -fno-strict-overflow -ffp-contract=* \
    -fstrict-flex-arrays* -mmcu=* -mfp16-format=* -mfma -mno-fma -mno-mmx -mno-sse* \
    -mno-3dnow -mno-80387 \
    --sysroot=* --target=* -fwrapv -fno-wrapv -fsigned-char -funsigned-char -fno-signed-char -fno-unsigned-char \
    -fshort-enums -fno-short-enums -fshort-wchar -fno-short-wchar -fpic -fPIC -fpie -fPIE -fno-pic -fno-PIC -fno-pie \
    -fno-PIE -finline -fno-inline -fexceptions -fno-exceptions -fstack-protector* -fno-stack-protector -fcf-protection* \
    -fsanitize=* -fno-sanitize* -fsanitize-recover* -m32 -m64 -march=* -mcpu=* -mtune=* -mfpu=* -mfloat-abi=* \
    -msoft-float -mhard-float -mthumb -marm -mthumb-interwork -mno-thumb-interwork -mlittle-endian -mbig-endian \
    -munaligned-access -mno-unaligned-access -mstrict-align -mno-strict-align -mcmodel=* -mcmse -mbranch-protection=* \
    -mgeneral-regs-only -mabi=aapcs -mabi=aapcs-linux -mabi=lp64 -mabi=lp64f -mabi=lp64d -mabi=ilp32 -mabi=ilp32f \
    -mabi=ilp32d -mfpmath=sse -mmmx -msse* -mssse3 -mavx* -mno-avx* -mbmi* -mpopcnt -mlzcnt -maes -mpclmul -msha";

/// The names in which picolibc and avr-libc may differ from newlib, whose constants the analysis has.
pub(super) const LIBRARY_WORDS: &str =
    "RAND_MAX BUFSIZ FOPEN_MAX FILENAME_MAX L_tmpnam TMP_MAX PATH_MAX MB_LEN_MAX CLOCKS_PER_SEC time_t errno.h DBL_";

/// An unknown flag that changes only what these words mean matters only to sources that hold one.
pub(super) fn affected_words(flag: &str) -> &'static str {
    match flag {
        "-fno-math-errno" => "errno perror",
        "-specs=picolibc.specs" => LIBRARY_WORDS,
        _ => "",
    }
}

/// Their value is the next word.
pub const WITH_VALUE: &str = "-o -MF -MT -MQ -MJ -L -l -T -u -z -e -Xassembler -dumpbase -dumpdir --serialize-diagnostics \
    -Xlinker -target --std -specs --specs -x --param";

/// They run the compiler that follows them.
const LAUNCHERS: &str = "ccache sccache distcc icecc buildcache env";

/// The value of `__STDC_VERSION__`, which C90 lacks, for a `-std`.
pub(super) fn standard_version(dialect: &str) -> Option<Option<&'static str>> {
    let year = ["gnu", "c", "iso9899:"].iter().find_map(|start| dialect.strip_prefix(start))?;
    Some(match year {
        "89" | "90" | "1990" => None,
        "99" | "9x" | "1999" => Some("199901L"),
        "11" | "1x" | "2011" => Some("201112L"),
        "17" | "18" | "2017" | "2018" => Some("201710L"),
        "2x" => Some("202000L"),
        "23" | "2024" => Some("202311L"),
        _ => return None,
    })
}

/// Whether a flag that chooses the target can go to a real compiler. gcc's driver splits some values at spaces, and
/// clang makes the name of a configuration file from `--target`.
fn is_plain(flag: &str) -> bool {
    match flag.strip_prefix("--sysroot=") {
        Some(path) => path.starts_with('/') && fault_of_value(path).is_none(),
        None => flag.chars().all(|c| c.is_ascii_alphanumeric() || "-_=+,.".contains(c)) && !flag.contains("=-"),
    }
}

pub fn is_harmless(flag: &str) -> bool {
    let switch = flag.strip_prefix("-fno-").or(flag.strip_prefix("-f"));
    // The linker can put one function in another's place.
    let redirects = flag.starts_with("-Wl,") && ["-wrap", "-defsym"].iter().any(|part| flag.contains(part));
    (is_listed(HARMLESS, flag) && !redirects) || switch.is_some_and(|name| is_listed(HARMLESS_SWITCHES, name))
}

/// How one file is compiled.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Build {
    /// Without its directory. Empty when no command is known.
    pub compiler: String,
    pub followed: Vec<String>,
    pub unknown: Vec<String>,
}

impl Build {
    /// `words` is a command without the preprocessor's flags.
    pub fn new(words: Vec<String>) -> Self {
        let name = |word: String| word.rsplit(['/', '\\']).next().unwrap_or_default().to_owned();
        let mut words = words.into_iter().peekable();
        while words.next_if(|word| is_listed(LAUNCHERS, &name(word.clone())) || word.starts_with("CCACHE_")).is_some() {
        }
        let mut build = Self { compiler: words.next().map(name).unwrap_or_default(), ..Self::default() };
        while let Some(word) = words.next() {
            let mut joined = |start: &str| format!("{start}{}", words.next().unwrap_or_default());
            let flag = match word.as_str() {
                "-target" => joined("--target="),
                "--std" => joined("-std="),
                "-specs" | "--specs" => joined("-specs="),
                "-Xlinker" => joined("-Wl,"),
                "-x" | "--param" => joined(&word),
                _ if is_listed(WITH_VALUE, &word) => joined("-o"),
                _ if is_listed("--std=* --specs=*", &word) => word[1..].to_owned(),
                _ => word,
            };
            let is_followed = is_listed(FOLLOWED, &flag) && is_plain(&flag);
            if is_followed || flag.strip_prefix("-std=").and_then(standard_version).is_some() {
                build.followed.push(flag);
            } else if flag.starts_with('-') && !is_harmless(&flag) {
                build.unknown.push(flag);
            }
        }
        build
    }

    /// The last flag that is on the list: it overrides the others.
    pub fn last(&self, list: &str) -> Option<&str> {
        self.followed.iter().rev().map(String::as_str).find(|flag| is_listed(list, flag))
    }

    pub fn value(&self, start: &str) -> Option<&str> {
        self.followed.iter().rev().find_map(|flag| flag.strip_prefix(start))
    }

    /// Whether the last of these flags is among `on`.
    pub fn switch(&self, on: &str, off: &str) -> Option<bool> {
        self.last(&format!("{on} {off}")).map(|flag| is_listed(on, flag))
    }

    /// The compiler's major version, if its name ends in one.
    pub fn version(&self) -> Option<u32> {
        self.compiler.rsplit_once('-')?.1.split('.').next()?.parse().ok()
    }

    /// The one that a flag names, or else the default of the compiler's version.
    pub fn dialect(&self) -> Option<&str> {
        let default = self.version().map(|version| match (self.compiler.contains("clang"), version) {
            (false, ..5) => "gnu90",
            (false, ..8) | (true, ..11) => "gnu11",
            (false, 15..) => "gnu23",
            _ => "gnu17",
        });
        self.last("-std=* -ansi").map(|flag| flag.strip_prefix("-std=").unwrap_or("c90")).or(default)
    }

    /// Whether signed overflow wraps. In GCC the last flag decides; in Clang `-ftrapv` wins wherever it stands.
    pub fn wraps(&self, clang: bool) -> bool {
        let traps = clang && self.switch("-ftrapv", "-fno-trapv") == Some(true);
        self.switch("-fwrapv", "-fno-wrapv -ftrapv -fstrict-overflow") == Some(true) && !traps
    }

    /// A `-std` sets or clears what an earlier `-trigraphs` set. C23 has none.
    pub fn has_trigraphs(&self) -> bool {
        self.last("-std=* -ansi -trigraphs")
            .is_some_and(|flag| !is_listed("-std=gnu* -std=c23 -std=iso9899:2024", flag))
    }

    /// A command that gives this build again.
    pub fn words(&self) -> Vec<String> {
        let compiler = if self.compiler.is_empty() { "cc" } else { &self.compiler };
        [compiler.to_owned()].into_iter().chain(self.followed.iter().chain(&self.unknown).cloned()).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn build(command: &str) -> Build {
        Build::new(command.split(' ').map(str::to_owned).collect())
    }

    #[test]
    fn flags_are_dropped_followed_or_unknown() {
        let found = build(
            "/usr/bin/ccache /opt/bin/clang -target arm-none-eabi -Wall -g3 -MD -MF -x.d -O2 -fno-common -std=c99 \
             -ffast-math -Ofast -std=c++17 -x c++ -Wl,--wrap=f -specs=mine.specs -fplugin=p.so -o a.o -c a.c",
        );
        assert_eq!(found.compiler, "clang");
        assert_eq!(found.followed, ["--target=arm-none-eabi", "-O2", "-std=c99"]);
        assert_eq!(
            found.unknown.join(" "),
            "-ffast-math -Ofast -std=c++17 -xc++ -Wl,--wrap=f -specs=mine.specs -fplugin=p.so"
        );
    }

    #[test]
    fn the_last_of_two_flags_wins() {
        let found = build("cc -fshort-enums -std=gnu11 -fno-short-enums -ansi");
        assert_eq!((found.switch("-fshort-enums", "-fno-short-enums"), found.dialect()), (Some(false), Some("c90")));
        assert!(build("cc -ftrapv -fwrapv -fno-strict-overflow").wraps(false));
        assert!(!build("clang -ftrapv -fwrapv").wraps(true));
        for later in ["-ftrapv", "-fno-wrapv", "-fstrict-overflow"] {
            assert!(!build(&format!("cc -fwrapv {later}")).wraps(false), "{later}");
        }
        assert!(
            build("cc -std=gnu11 -trigraphs").has_trigraphs() && !build("cc -trigraphs -std=gnu11").has_trigraphs()
        );
    }

    #[test]
    fn a_version_gives_the_default_dialect() {
        let commands = ["gcc-4.9", "avr-gcc-7.3.0", "clang-10", "clang-19", "gcc-14", "gcc-15.exe", "gcc-15 -std=c99"];
        let dialects = commands.map(|command| build(command).dialect().unwrap().to_owned());
        assert_eq!(dialects, ["gnu90", "gnu11", "gnu11", "gnu17", "gnu17", "gnu23", "c99"]);
        assert_eq!(build("arm-none-eabi-gcc").dialect(), None);
    }
}
