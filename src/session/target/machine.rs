//! What Frama-C must know of a target, read from the macros that its compiler predefines.

use Arch::*;
use serde::Serialize;
use std::collections::BTreeMap;

/// A function-like macro's name includes its parameters.
pub type Macros = BTreeMap<String, String>;

/// From the output of `cc -dM -E`.
pub fn read_macros(output: &str) -> Macros {
    let definitions = output.lines().filter_map(|line| line.strip_prefix("#define "));
    definitions.map(|text| text.split_once(' ').unwrap_or((text, ""))).map(|(a, b)| (a.into(), b.into())).collect()
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Arch {
    X86_32,
    X86_64,
    Arm32,
    Aarch64,
    Riscv32,
    Riscv64,
    Avr8,
}

impl Arch {
    pub fn of_macros(macros: &Macros) -> Option<Self> {
        let pointer: u32 = macros.get("__SIZEOF_POINTER__")?.parse().ok()?;
        let signs = [
            ("__x86_64__", X86_64),
            ("__i386__", X86_32),
            ("__arm__", Arm32),
            ("__aarch64__", Aarch64),
            ("__riscv", Riscv32),
            ("__riscv", Riscv64),
            ("__AVR__", Avr8),
        ];
        let fits = |(name, arch): &(&str, Self)| macros.contains_key(*name) && arch.pointer() == pointer;
        signs.into_iter().find(fits).map(|(_, arch)| arch)
    }

    /// The size of one, in bytes.
    pub fn pointer(self) -> u32 {
        match self {
            Avr8 => 2,
            X86_32 | Arm32 | Riscv32 => 4,
            X86_64 | Aarch64 | Riscv64 => 8,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd)]
pub enum Rank {
    Char,
    Short,
    Int,
    Long,
    LongLong,
}

impl Rank {
    /// On a machine whose pointers have this many.
    pub fn bytes(self, pointer: u32) -> u32 {
        [1, 2, pointer.min(4), pointer.max(4), 8][self as usize]
    }

    pub fn printf_prefix(self) -> &'static str {
        ["hh", "h", "", "l", "ll"][self as usize]
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Int {
    pub rank: Rank,
    pub unsigned: bool,
}

impl Int {
    fn parse(spelling: &str) -> Self {
        let rank = match spelling.matches("long").count() {
            0 if spelling.contains("char") => Rank::Char,
            0 if spelling.contains("short") => Rank::Short,
            0 => Rank::Int,
            1 => Rank::Long,
            _ => Rank::LongLong,
        };
        Self { rank, unsigned: spelling.contains("unsigned") }
    }

    pub fn spelling(self) -> String {
        let sign = match self.rank {
            _ if self.unsigned => "unsigned ",
            Rank::Char => "signed ",
            _ => "",
        };
        format!("{sign}{}", ["char", "short", "int", "long", "long long"][self.rank as usize])
    }

    /// Of a constant that has this type once promoted.
    pub fn suffix(self) -> String {
        let sign = if self.unsigned && self.rank >= Rank::Int { "U" } else { "" };
        format!("{sign}{}", ["", "", "", "L", "LL"][self.rank as usize])
    }
}

/// As the plug-in takes it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Layout {
    pub char_is_unsigned: bool,
    pub little_endian: bool,
    pub size_t: String,
    pub ptrdiff_t: String,
    pub wchar_t: String,
    pub sizeof_long_double: u32,
    pub alignof_long_double: u32,
    pub alignof_64_bits: u32,
    pub alignof_largest: u32,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Machine {
    /// `None` for a processor that only a real compiler describes.
    pub arch: Option<Arch>,
    /// Its size in bytes, from which those of `int` and `long` follow.
    pub pointer: u32,
    pub linux: bool,
    pub short_enums: bool,
    pub layout: Layout,
    /// By the name in the compiler's macro, such as `INT_FAST16`.
    pub integers: BTreeMap<String, Int>,
}

impl Machine {
    /// `short_enums` is what the flags say; on ARM a macro does. `Err` says what cannot be modelled.
    pub fn new(macros: &Macros, short_enums: bool) -> Result<Self, String> {
        let text = |name: &str| macros.get(name).ok_or_else(|| format!("it does not define {name}"));
        let number = |name: &str| text(name)?.parse::<u32>().map_err(|_| format!("its {name} is no number"));
        let arch = Arch::of_macros(macros);
        let pointer = arch.map_or(if number("__SIZEOF_POINTER__")? == 8 { 8 } else { 4 }, Arch::pointer);
        let (int, long, double) =
            (Rank::Int.bytes(pointer), Rank::Long.bytes(pointer), if pointer == 2 { 4 } else { 8 });
        for (name, size) in [("SHORT", 2), ("INT", int), ("LONG", long), ("POINTER", pointer), ("DOUBLE", double)] {
            let found = number(&format!("__SIZEOF_{name}__"))?;
            if found != size {
                return Err(format!("its {} has {found} bytes", name.to_lowercase()));
            }
        }
        let types =
            macros.iter().filter_map(|(name, value)| Some((name.strip_prefix("__")?.strip_suffix("_TYPE__")?, value)));
        let is_used = |name: &str| name.contains("INT") || ["SIZE", "PTRDIFF", "WCHAR"].contains(&name);
        let mut integers: BTreeMap<String, Int> =
            types.filter(|(name, _)| is_used(name)).map(|(name, value)| (name.into(), Int::parse(value))).collect();
        let linux = macros.contains_key("__linux__");
        // glibc chooses these itself, whatever Clang says.
        for (name, int) in integers.iter_mut().filter(|(name, _)| linux && name.contains("_FAST")) {
            if name.ends_with("16") || name.ends_with("32") {
                int.rank = if pointer == 8 { Rank::Long } else { Rank::Int };
            }
        }
        let spelling = |name: &str| text(&format!("__{name}_TYPE__")).map(|value| Int::parse(value).spelling());
        // Vector extensions raise that macro, and not the alignment of any standard type.
        let largest = number("__BIGGEST_ALIGNMENT__")?.min(16);
        let aligned = |size: u32| if arch == Some(Arch::X86_32) { 4 } else { size.min(largest) };
        let long_double = number("__SIZEOF_LONG_DOUBLE__")?;
        let layout = Layout {
            char_is_unsigned: macros.contains_key("__CHAR_UNSIGNED__"),
            little_endian: text("__BYTE_ORDER__")? == "__ORDER_LITTLE_ENDIAN__",
            size_t: spelling("SIZE")?,
            ptrdiff_t: spelling("PTRDIFF")?,
            wchar_t: spelling("WCHAR")?,
            sizeof_long_double: long_double,
            alignof_long_double: aligned(long_double),
            alignof_64_bits: aligned(8),
            alignof_largest: largest,
        };
        let short_enums = macros.get("__ARM_SIZEOF_MINIMAL_ENUM").map_or(short_enums, |size| size == "1");
        Ok(Self { arch, pointer, linux, short_enums, layout, integers })
    }
}
