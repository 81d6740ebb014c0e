//! The macros that a compiler predefines for a built-in target, for when no real one can be asked.

use super::flags::{Build, standard_version};
use super::platform::Platform;
use crate::session::target::machine::{self, Arch, Int, Macros, Rank};

const COMMON: &str = "__STDC__ __STDC_HOSTED__ __ELF__ __CHAR_BIT__=8 __ORDER_LITTLE_ENDIAN__=1234 __ORDER_BIG_ENDIAN__=4321 \
    __ORDER_PDP_ENDIAN__=3412 __SIZEOF_SHORT__=2 __SIZEOF_LONG_LONG__=8 __SIZEOF_FLOAT__=4 \
    __SIZEOF_DOUBLE__=8 __FLT_RADIX__=2 __FLT_MANT_DIG__=24 __DBL_MANT_DIG__=53 __FLT_DIG__=6 \
    __DBL_DIG__=15 __FLT_MAX__=0x1.fffffep+127F __FLT_MIN__=0x1p-126F __FLT_EPSILON__=0x1p-23F \
    __DBL_MAX__=0x1.fffffffffffffp+1023 __DBL_MIN__=0x1p-1022 __DBL_EPSILON__=0x1p-52 __FINITE_MATH_ONLY__=0 \
    __ATOMIC_RELAXED=0 __ATOMIC_CONSUME=1 __ATOMIC_ACQUIRE=2 __ATOMIC_RELEASE=3 __ATOMIC_ACQ_REL=4 __ATOMIC_SEQ_CST=5";

/// The limits of `long double`, by the bits of its mantissa. libc's own contracts use them.
fn long_double_limits(digits: u32) -> String {
    let (decimals, max) = match digits {
        53 => (15, "0x1.fffffffffffffp+1023L"),
        64 => (18, "0x1.fffffffffffffffep+16383L"),
        _ => (33, "0x1.ffffffffffffffffffffffffffffp+16383L"),
    };
    let (most, most_decimal) = if digits == 53 { (1024, 308) } else { (16384, 4932) };
    format!(
        "__LDBL_MANT_DIG__={digits} __LDBL_DIG__={decimals} __LDBL_MAX__={max} __LDBL_MIN__=0x1p{}L \
         __LDBL_EPSILON__=0x1p-{}L __LDBL_MAX_EXP__={most} __LDBL_MIN_EXP__=({}) __LDBL_MAX_10_EXP__={most_decimal} \
         __LDBL_MIN_10_EXP__=({})",
        2 - most,
        digits - 1,
        3 - most,
        1 - most_decimal,
    )
}

/// Cortex-M cores, by the start of `-mcpu`. The longer names come first.
const CORES: [(&str, &str); 6] = [
    ("cortex-m23", "__ARM_ARCH=8 __ARM_ARCH_8M_BASE__"),
    ("cortex-m33", "__ARM_ARCH=8 __ARM_ARCH_8M_MAIN__ __thumb2__"),
    ("cortex-m0", "__ARM_ARCH=6 __ARM_ARCH_6M__"),
    ("cortex-m3", "__ARM_ARCH=7 __ARM_ARCH_7M__ __thumb2__"),
    ("cortex-m4", "__ARM_ARCH=7 __ARM_ARCH_7EM__ __thumb2__"),
    ("cortex-m7", "__ARM_ARCH=7 __ARM_ARCH_7EM__ __thumb2__"),
];

/// The macros of the core that the build names, if it is a known one.
pub fn core(build: &Build) -> Option<&'static str> {
    let name = build.value("-mcpu=").filter(|name| build.value("-march=").is_none() && *name != "cortex-m35p")?;
    CORES.iter().find(|(start, _)| name.starts_with(start)).map(|(_, macros)| *macros)
}

struct Table(Macros);

impl Table {
    fn set(&mut self, name: impl Into<String>, value: impl ToString) {
        self.0.insert(name.into(), value.to_string());
    }

    /// `list` holds `NAME=VALUE`, or `NAME` for 1.
    fn add(&mut self, holds: bool, list: &str) {
        for item in list.split(' ').filter(|_| holds) {
            let (name, value) = item.split_once('=').unwrap_or((item, "1"));
            self.set(name, value);
        }
    }

    fn limit(&mut self, name: &str, int: Int, pointer: u32) {
        let bits = int.rank.bytes(pointer) * 8 - u32::from(!int.unsigned);
        self.set(format!("__{name}_MAX__"), format!("{:#x}{}", (1u128 << bits) - 1, int.suffix()));
    }

    fn integer(&mut self, name: &str, rank: Rank, unsigned: bool, pointer: u32) {
        self.set(format!("__{name}_TYPE__"), Int { rank, unsigned }.spelling());
        self.limit(name, Int { rank, unsigned }, pointer);
    }

    fn integers(&mut self, Platform { arch, linux, clang }: Platform, build: &Build) {
        use Rank::*;
        let (pointer, wide, is_avr) = (arch.pointer(), arch.pointer() == 8, arch == Arch::Avr8);
        let (word, widest) = if wide { (Long, Long) } else { (Int, LongLong) };
        let (exact_16, exact_32) =
            (if is_avr { Int } else { Short }, if (linux || wide || clang) && !is_avr { Int } else { Long });
        let (fast_8, fast_16, fast_32) = match (linux, clang) {
            _ if is_avr => (Char, Int, Long),
            (true, _) => (Char, word, word),
            (false, false) => (Int, Int, Int),
            (false, true) => (Char, Short, Int),
        };
        let exact = [("8", Char), ("16", exact_16), ("32", exact_32), ("64", widest)];
        let least = exact.map(|(bits, rank)| (format!("_LEAST{bits}"), rank));
        let others = [("_FAST8", fast_8), ("_FAST16", fast_16), ("_FAST32", fast_32), ("_FAST64", widest)];
        let named = exact.into_iter().chain(others).chain([("PTR", word), ("MAX", widest)]);
        for (name, rank) in named.map(|(name, rank)| (name.to_owned(), rank)).chain(least) {
            self.integer(&format!("INT{name}"), rank, false, pointer);
            self.integer(&format!("UINT{name}"), rank, true, pointer);
        }
        for (name, rank) in [("SCHAR", Char), ("SHRT", Short), ("INT", Int), ("LONG", Long), ("LONG_LONG", LongLong)] {
            self.limit(name, machine::Int { rank, unsigned: false }, pointer);
        }
        let (wchar, wchar_unsigned) = match arch {
            _ if build.switch("-fshort-wchar", "-fno-short-wchar") == Some(true) => (Short, true),
            Arch::Arm32 | Arch::Aarch64 => (Int, true),
            Arch::X86_32 if !clang => (Long, false),
            _ => (Int, false),
        };
        self.integer("WCHAR", wchar, wchar_unsigned, pointer);
        self.integer("WINT", Int, !is_avr, pointer);
        self.integer("SIZE", word, true, pointer);
        self.integer("PTRDIFF", word, false, pointer);
        let sizes = [("WCHAR_T", wchar), ("WINT_T", Int), ("INT", Int), ("LONG", Long)];
        for (name, rank) in sizes.into_iter().chain(["POINTER", "SIZE_T", "PTRDIFF_T"].map(|name| (name, word))) {
            self.set(format!("__SIZEOF_{name}__"), rank.bytes(pointer));
        }
        self.add(wide, "__LP64__ _LP64 __SIZEOF_INT128__=16");
    }

    fn processor(&mut self, platform: Platform, build: &Build) {
        let arch = platform.arch;
        let (own, long_double, digits) = match arch {
            Arch::X86_32 => ("__i386__ __i386 __ILP32__ _ILP32", 12, 64),
            Arch::X86_64 => ("__x86_64__ __x86_64 __amd64__ __amd64", 16, 64),
            Arch::Arm32 => ("__arm__ __ARM_EABI__", 8, 53),
            Arch::Aarch64 => ("__aarch64__ __ARM_64BIT_STATE __ARM_ARCH_ISA_A64", 16, 113),
            Arch::Riscv32 => ("__riscv __riscv_xlen=32", 16, 113),
            Arch::Riscv64 => ("__riscv __riscv_xlen=64", 16, 113),
            Arch::Avr8 => ("__AVR__ __AVR __SIZEOF_DOUBLE__=4", 4, 53),
        };
        self.add(true, own);
        self.set("__SIZEOF_LONG_DOUBLE__", long_double);
        self.add(true, &long_double_limits(digits));
        self.0.retain(|name, _| arch != Arch::Avr8 || !name.contains("DBL_"));
        self.set(
            "__BIGGEST_ALIGNMENT__",
            if arch == Arch::Avr8 {
                1
            } else if arch == Arch::Arm32 {
                8
            } else {
                16
            },
        );
        let has_sse2 = arch == Arch::X86_64 && build.last("-mno-sse -mno-sse2 -mgeneral-regs-only").is_none();
        self.add(has_sse2, "__SSE__ __SSE2__");
        self.set("__FLT_EVAL_METHOD__", if arch.is_x86() && !has_sse2 { 2 } else { 0 });
        let big = build.switch("-mbig-endian", "-mlittle-endian") == Some(true);
        let (order, letter) = if big { ("__ORDER_BIG_ENDIAN__", 'B') } else { ("__ORDER_LITTLE_ENDIAN__", 'L') };
        self.set("__BYTE_ORDER__", order);
        self.set("__FLOAT_WORD_ORDER__", order);
        self.add(arch == Arch::Arm32, &format!("__ARME{letter}__"));
        self.add(arch == Arch::Aarch64, &format!("__AARCH64E{letter}__"));
        if matches!(arch, Arch::Arm32 | Arch::Aarch64) {
            self.add(big, "__ARM_BIG_ENDIAN");
            self.set("__ARM_SIZEOF_MINIMAL_ENUM", if platform.has_short_enums(build) { 1 } else { 4 });
        }
        self.add(arch == Arch::Aarch64 && build.last("-march=* -mcpu=*").is_none(), "__ARM_ARCH=8");
        self.add(arch == Arch::Arm32 && build.switch("-mthumb", "-marm") == Some(true), "__thumb__");
        if let Some(macros) = core(build).filter(|_| arch == Arch::Arm32) {
            self.add(true, &format!("{macros} __thumb__ __ARM_ARCH_PROFILE=77"));
        }
        let unsigned = build.switch("-funsigned-char -fno-signed-char", "-fsigned-char -fno-unsigned-char");
        self.add(unsigned.unwrap_or(!arch.is_x86() && arch != Arch::Avr8), "__CHAR_UNSIGNED__");
    }

    fn dialect(&mut self, Platform { arch, linux, clang }: Platform, build: &Build) {
        let dialect = build.dialect().unwrap_or("gnu17");
        let is_gnu = dialect.starts_with("gnu");
        match standard_version(dialect).flatten() {
            Some(version) => self.add(true, &format!("__STDC_VERSION__={version} __GNUC_STDC_INLINE__")),
            None => self.add(true, "__GNUC_GNU_INLINE__"),
        }
        // The version is a guess, so a test of it is reported.
        self.add(!clang, "__GNUC__=12 __GNUC_MINOR__=2 __GNUC_PATCHLEVEL__=0");
        self.add(clang, "__GNUC__=4 __GNUC_MINOR__=2 __GNUC_PATCHLEVEL__=1 __clang__ __llvm__");
        self.add(!is_gnu, "__STRICT_ANSI__");
        self.add(linux, "__linux__ __linux __gnu_linux__ __unix__ __unix");
        self.add(linux && is_gnu, if arch == Arch::X86_32 { "linux unix i386" } else { "linux unix" });
        self.add(arch == Arch::Avr8 && is_gnu, "AVR");
        self.add(build.switch("-ffreestanding", "-fhosted") == Some(true), "__STDC_HOSTED__=0");
        self.add(build.last("-pthread").is_some(), "_REENTRANT");
        let level = build.value("-O").filter(|level| *level != "0");
        self.add(level.is_some(), "__OPTIMIZE__");
        self.add(matches!(level, Some("s" | "z")), "__OPTIMIZE_SIZE__");
        self.add(level.is_none() || build.switch("-finline", "-fno-inline") == Some(false), "__NO_INLINE__");
    }
}

pub fn macros(platform: Platform, build: &Build) -> Macros {
    let mut table = Table(Macros::new());
    table.add(true, COMMON);
    table.integers(platform, build);
    table.processor(platform, build);
    table.dialect(platform, build);
    table.0
}
