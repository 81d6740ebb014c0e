//! The built-in targets, and how a name, a command or a compiler's macros select one.

use super::flags::Build;
use crate::session::target::is_listed;
use crate::session::target::machine::Arch::{self, *};

impl Arch {
    pub fn name(self) -> &'static str {
        match self {
            X86_32 => "gcc_x86_32",
            X86_64 => "gcc_x86_64",
            Arm32 => "arm32",
            Aarch64 => "aarch64",
            Riscv32 => "riscv32",
            Riscv64 => "riscv64",
            Avr8 => "avr8",
        }
    }

    pub fn named(machdep: &str) -> Option<Self> {
        let is_it = |arch: &Self| arch.name() == machdep || arch.name().strip_prefix("gcc_") == Some(machdep);
        [X86_32, X86_64, Arm32, Aarch64, Riscv32, Riscv64, Avr8].into_iter().find(is_it)
    }

    /// From the first part of a target triple.
    fn of_processor(name: &str) -> Option<Self> {
        let spellings = [
            (X86_64, "x86_64 amd64"),
            (X86_32, "x86 i386 i486 i586 i686"),
            (Aarch64, "aarch64 arm64"),
            (Arm32, "arm armv4t armv5te armv6 armv6m armv7 armv7a armv7l armv7m armv7em armv8m.* thumbv*"),
            (Riscv32, "riscv32 riscv"),
            (Riscv64, "riscv64"),
            (Avr8, "avr"),
        ];
        spellings.into_iter().find(|(_, list)| is_listed(list, name)).map(|(arch, _)| arch)
    }

    pub fn host() -> Option<Self> {
        Self::of_processor(std::env::consts::ARCH).filter(|_| cfg!(target_os = "linux"))
    }

    /// The flags that make a compiler of this family build for it.
    pub fn selecting_flags(self) -> &'static [&'static str] {
        match self {
            X86_32 => &["-m32"],
            Riscv32 => &["-march=rv32imac", "-mabi=ilp32"],
            X86_64 | Arm32 | Aarch64 | Riscv64 | Avr8 => &[],
        }
    }

    /// `Err` holds a flag that is not for this family.
    fn under(self, build: &Build) -> Result<Self, String> {
        let foreign = match self {
            X86_32 | X86_64 => {
                "-mthumb -marm -mfloat-abi=* -mfpu=* -mabi=* -mbig-endian -mcpu=* -march=arm* -march=rv*"
            }
            Arm32 => "-m32 -m64 -mabi=lp* -mabi=ilp* -march=rv*",
            Aarch64 => "-m32 -m64 -mthumb -marm -mabi=ilp* -mabi=aapcs* -march=rv* -mcpu=cortex-m*",
            Riscv32 | Riscv64 => "-m32 -m64 -mthumb -marm -mabi=aapcs* -march=arm* -march=rv32e*",
            Avr8 => "-m32 -m64 -mthumb -marm -mabi=* -march=* -mcpu=* -mbig-endian",
        };
        if let Some(flag) = build.last(foreign).or(build.last("-mmcu=*").filter(|_| self != Avr8)) {
            return Err(format!("the flag {flag} does not fit {}", self.name()));
        }
        Ok(match self {
            X86_32 | X86_64 => build.switch("-m64", "-m32").map_or(self, |wide| if wide { X86_64 } else { X86_32 }),
            Riscv32 | Riscv64 => build
                .switch("-march=rv64* -mabi=lp64*", "-march=rv32* -mabi=ilp32*")
                .map_or(self, |wide| if wide { Riscv64 } else { Riscv32 }),
            Arm32 | Aarch64 | Avr8 => self,
        })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Platform {
    pub arch: Arch,
    /// With glibc. Otherwise there is no system, and the library is newlib.
    pub linux: bool,
    pub clang: bool,
}

/// The target triple in a compiler's name, which may be empty, and whether it is Clang.
fn read_name(compiler: &str) -> Option<(&str, bool)> {
    let name = compiler.strip_suffix(".exe").unwrap_or(compiler);
    let is_version = |part: &str| part.chars().all(|c| c.is_ascii_digit() || c == '.');
    let name = name.rsplit_once('-').filter(|(_, last)| is_version(last)).map_or(name, |(start, _)| start);
    let (triple, driver) = name.rsplit_once('-').unwrap_or(("", name));
    is_listed(" cc gcc clang", driver).then_some((triple, driver == "clang"))
}

impl Platform {
    pub fn usual(arch: Arch) -> Self {
        Self { arch, linux: !matches!(arch, Riscv32 | Riscv64 | Avr8), clang: false }
    }

    fn of_triple(triple: &str, clang: bool) -> Option<Self> {
        let (processor, rest) = triple.split_once('-').or((triple == "avr").then_some((triple, "none")))?;
        let arch = Arch::of_processor(processor)?;
        let linux = is_listed("gnu gnueabi gnueabihf", rest.rsplit('-').next()?) && rest.contains("linux");
        let linux = linux || is_listed("redhat-linux suse-linux", rest);
        let bare = rest.split('-').all(|part| is_listed("none unknown zephyr elf eabi eabihf", part));
        (linux || (bare && !arch.is_x86())).then_some(Self { arch, linux, clang })
    }

    /// What a command builds for. A compiler with a plain name builds for `plain`, unless its flags say otherwise.
    pub fn of_build(build: &Build, plain: Arch) -> Result<Self, String> {
        let unknown = |what: &str| format!("the target of {what} is not known");
        let (triple, clang) = read_name(&build.compiler).ok_or_else(|| unknown(&build.compiler))?;
        let platform = match build.value("--target=").unwrap_or(triple) {
            "" => Self { clang, ..Self::usual(plain) },
            triple => Self::of_triple(triple, clang).ok_or_else(|| unknown(triple))?,
        };
        Ok(Self { arch: platform.arch.under(build)?, ..platform })
    }

    /// Whether the compiler's name says nothing of its target.
    pub fn is_plain(build: &Build) -> bool {
        read_name(&build.compiler).is_some_and(|(triple, _)| triple.is_empty()) && build.value("--target=").is_none()
    }

    pub fn has_short_enums(self, build: &Build) -> bool {
        let by_abi = build.switch("-mabi=aapcs", "-mabi=aapcs-linux").unwrap_or(!self.linux);
        build.switch("-fshort-enums", "-fno-short-enums").unwrap_or(self.arch == Arm32 && by_abi && !self.clang)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(command: &str) -> Result<(Arch, bool), String> {
        let build = Build::new(command.split(' ').map(str::to_owned).collect());
        Platform::of_build(&build, X86_64).map(|platform| (platform.arch, platform.linux))
    }

    #[test]
    fn names_and_flags_choose_the_platform() {
        assert_eq!(of("gcc-12 -m32"), Ok((X86_32, true)));
        assert_eq!(of("C:\\arm\\arm-none-eabi-gcc.exe -mthumb"), Ok((Arm32, false)));
        assert_eq!(of("clang-15 --target=aarch64-unknown-linux-gnu"), Ok((Aarch64, true)));
        assert_eq!(of("riscv64-unknown-elf-gcc-12.2.0 -march=rv32imac -mabi=ilp32"), Ok((Riscv32, false)));
    }

    #[test]
    fn other_targets_are_not_guessed() {
        let commands = "msp430-elf-gcc,gcc -mmcu=atmega8,g++,iccarm,x86_64-w64-mingw32-gcc,musl-gcc,armeb-linux-gnueabi-gcc,cc -mthumb,\
            x86_64-linux-gnux32-gcc,aarch64-linux-gnu-gcc -mabi=ilp32,clang --target=arm64-apple-darwin";
        commands.split(',').for_each(|command| assert!(of(command).is_err(), "{command}"));
    }
}
