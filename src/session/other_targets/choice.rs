//! Chooses the target from `machdep`, the compilation database and the real compiler, and says where they disagree.

use super::flags::{Build, LIBRARY_WORDS, affected_words};
use super::platform::Platform;
use super::{libraries, predefined, traits};
use crate::session::Step;
use crate::session::options::{DEFAULT_MACHDEP, Units};
use crate::session::target::host::{ask_macros, default_dialect};
use crate::session::target::machine::{Arch, Layout, Machine, Macros};
use crate::session::target::{Choice, Doubt, MachineRequest, Origin, Profile, Target, is_listed};
use crate::step::{done, sequence};
use std::path::{Path, PathBuf};

/// Frama-C's other machdeps, with the start of the name of a compiler for each.
const OTHER_COMPILERS: [(&str, &str); 4] =
    [("ppc_32", "powerpc-"), ("avr_", "avr-"), ("msvc_", "cl.exe"), ("x86_16", "ia16-")];

impl Profile {
    /// Whether the build names another version of the compiler than the one whose macros these are.
    pub fn is_other_version(&self) -> bool {
        let major = self.macros.get("__clang_major__").or(self.macros.get("__GNUC__"));
        self.build.version().is_some_and(|version| major != Some(&version.to_string()))
    }
}

impl Machine {
    /// In words, where it departs from `usual`.
    fn departures(&self, usual: &Self) -> Vec<String> {
        let traits = |machine: &Self| {
            let Layout { char_is_unsigned, little_endian, wchar_t, .. } = &machine.layout;
            [
                if machine.linux { "Linux" } else { "bare metal" }.to_owned(),
                if *char_is_unsigned { "unsigned char" } else { "signed char" }.to_owned(),
                if machine.short_enums { "short enums" } else { "int enums" }.to_owned(),
                if *little_endian { "little-endian" } else { "big-endian" }.to_owned(),
                format!("{wchar_t} wchar_t"),
            ]
        };
        traits(self).into_iter().zip(traits(usual)).filter(|(own, usual)| own != usual).map(|(own, _)| own).collect()
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

struct Chooser {
    machdep: Option<String>,
    cc: Option<PathBuf>,
    doubts: Vec<Doubt>,
}

impl Chooser {
    fn doubt(&mut self, about: &str, why: String, instead: &str) {
        self.add(Doubt::new(about, why, instead));
    }

    fn add(&mut self, doubt: Doubt) {
        if !self.doubts.contains(&doubt) {
            self.doubts.push(doubt);
        }
    }

    fn asked(&self) -> Option<Arch> {
        self.machdep.as_deref().and_then(Arch::named)
    }

    /// A machdep of Frama-C's that no built-in target stands behind.
    fn other_machdep(&self) -> Option<&str> {
        self.machdep.as_deref().filter(|_| self.asked().is_none())
    }

    fn contradiction(&mut self, source: &str, found: &str) {
        let machdep = self.machdep.clone().unwrap_or_default();
        let why = format!("the machdep {machdep} contradicts {source}, which builds for {found}");
        self.doubt(&format!("machdep {machdep}"), why, "Leave `machdep` out, or justify this id.");
    }

    fn check_other_machdep(&mut self, machdep: &str, build: &Build) {
        let is_its_own =
            OTHER_COMPILERS.iter().any(|(name, start)| machdep.contains(name) && build.compiler.starts_with(start));
        if !is_its_own && !Platform::is_plain(build) {
            self.contradiction(&build.compiler, "another machine");
        }
        let layout_flags = "-m32 -m64 -mthumb -marm -mabi=* -mbig-endian -mlittle-endian -fsigned-char -funsigned-char \
            -fno-signed-char -fno-unsigned-char -fshort-enums -fshort-wchar";
        for flag in build.followed.iter().filter(|flag| is_listed(layout_flags, flag)) {
            let why = format!("the compiler flag {flag} cannot be followed with the machdep {machdep}");
            self.doubt(flag, why, "Leave `machdep` out, or justify this id.");
        }
    }

    fn platform(&mut self, build: &Build) -> Option<Platform> {
        let is_implied =
            |flag: &str| flag == "-m16" && self.machdep.as_ref().is_some_and(|name| name.ends_with("x86_16"));
        for flag in build.unknown.iter().filter(|flag| !is_implied(flag)).collect::<Vec<_>>() {
            let why = format!("the compiler flag {flag} may change what the code means, and is not followed");
            self.add(Doubt::new(flag, why, "Build without it, or justify this id.").only_with(affected_words(flag)));
        }
        if let Some(machdep) = self.other_machdep().map(str::to_owned) {
            self.check_other_machdep(&machdep, build);
            return None;
        }
        let native = Arch::host().filter(|_| !build.compiler.is_empty()).unwrap_or(Arch::X86_64);
        let plain = self.asked().unwrap_or(native);
        match Platform::of_build(build, plain) {
            Ok(platform) if self.asked().is_some_and(|asked| asked != platform.arch) => {
                self.contradiction("the compilation database", platform.arch.name());
                Some(Platform::usual(plain))
            }
            Ok(platform) => Some(platform),
            // The named compiler will say.
            Err(_)
                if self
                    .cc
                    .as_deref()
                    .is_some_and(|cc| Platform::is_plain(build) || file_name(cc) == build.compiler) =>
            {
                None
            }
            Err(why) => {
                let instead = "Start the server with --cc and that compiler, or justify this id.";
                self.doubt(&build.compiler, format!("{why}, so the analysis may be for another machine"), instead);
                Some(Platform::usual(plain))
            }
        }
    }

    /// Without `--cc`, the host's compiler is the real one for a build that it could do.
    fn profile(&mut self, build: &Build, host: &Path) -> Profile {
        let platform = self.platform(build);
        let is_native = |platform: Platform| {
            let arch = if platform.arch == Arch::X86_32 { Arch::X86_64 } else { platform.arch };
            platform.linux && Arch::host() == Some(arch)
        };
        let program = match &self.cc {
            Some(cc) => Some(cc.clone()),
            None => platform.is_some_and(is_native).then(|| host.to_owned()),
        };
        let is_clang = program.as_deref().is_some_and(|program| file_name(program).contains("clang"));
        let mut flags: Vec<String> =
            build.followed.iter().filter(|flag| is_clang || !flag.starts_with("--target=")).cloned().collect();
        // The host's compiler may have another default. All versions know C23 by its earlier name.
        let default = build.dialect().filter(|_| build.last("-std=* -ansi").is_none());
        flags.extend(default.map(|dialect| format!("-std={}", dialect.replace("23", "2x"))));
        let is_own = |platform: &Platform| match (&self.cc, platform.arch) {
            (Some(cc), arch) => file_name(cc).starts_with("riscv") == (arch == Arch::Riscv32),
            (None, _) => true,
        };
        if let Some(platform) = platform.filter(is_own).filter(|_| build.last("-m32 -march=rv* -mabi=*").is_none()) {
            let is_own_default = platform.arch == Arch::Riscv32 && !Platform::is_plain(build);
            flags.extend(
                platform.arch.selecting_flags().iter().filter(|_| !is_own_default).map(|flag| (*flag).to_owned()),
            );
        }
        let macros = platform.map(|platform| predefined::macros(platform, build)).unwrap_or_default();
        let compiler = program.map(|program| (program, flags));
        Profile { build: build.clone(), platform, compiler, macros, flags: Vec::new() }
    }

    /// Takes the real compiler's macros in place of the built-in ones, if it is the compiler of this build.
    fn take_answer(&mut self, profile: &mut Profile, answer: Result<Macros, String>) -> Result<(), String> {
        let Some(cc) = self.cc.as_deref().map(file_name) else {
            let is_same = |macros: &Macros| {
                let (arch, clang) = (Arch::of_macros(macros), macros.contains_key("__clang__"));
                let is_named = profile.build.compiler.contains("gcc") || profile.build.compiler.contains("clang");
                profile
                    .platform
                    .is_some_and(|platform| Some(platform.arch) == arch && (!is_named || platform.clang == clang))
            };
            match answer.ok().filter(is_same) {
                Some(macros) => profile.macros = macros,
                None => profile.compiler = None,
            }
            return Ok(());
        };
        let macros = answer.map_err(|why| format!("--cc {cc} gives no macros: {why}"))?;
        if self.other_machdep().is_some() {
            return Ok(());
        }
        let (arch, linux) = (Arch::of_macros(&macros), macros.contains_key("__linux__"));
        let found = arch.map_or("another machine", Arch::name);
        if self.asked().is_some_and(|asked| Some(asked) != arch) {
            self.contradiction(&format!("--cc {cc}"), found);
            if profile.platform.is_some() {
                profile.compiler = None;
                return Ok(());
            }
        }
        let is_other = |platform: Platform| Some(platform.arch) != arch || platform.linux != linux;
        if !Platform::is_plain(&profile.build) && profile.platform.is_some_and(is_other) {
            let why = format!("--cc {cc} does not build for the target of {}", profile.build.compiler);
            self.doubt(&format!("--cc {cc}"), why, "Name the compiler that the database names.");
            profile.compiler = None;
            return Ok(());
        }
        profile.macros = macros;
        Ok(())
    }

    fn machine(profile: &Profile) -> Result<Machine, String> {
        let short_enums = profile.build.switch("-fshort-enums", "-fno-short-enums") == Some(true);
        Machine::new(&profile.macros, short_enums)
            .map_err(|why| format!("the compiler's target is not modelled, as {why}; give one of Frama-C's machdeps"))
    }

    fn name(&self, machine: &Machine) -> String {
        let usual = machine.arch.unwrap_or(if machine.pointer == 8 { Arch::X86_64 } else { Arch::X86_32 });
        let usual = Machine::new(&predefined::macros(Platform::usual(usual), &Build::default()), false);
        let name = match (&self.machdep, machine.arch) {
            (Some(machdep), _) => machdep.clone(),
            (None, Some(arch)) => arch.name().to_owned(),
            (None, None) => format!("{}-bit", 8 * machine.pointer),
        };
        [name]
            .into_iter()
            .chain(usual.map(|usual| machine.departures(&usual)).unwrap_or_default())
            .collect::<Vec<_>>()
            .join(", ")
    }

    fn conclude(mut self, mut profiles: Vec<Profile>) -> Result<Choice, String> {
        for profile in &mut profiles {
            let trigraphs = profile.build.has_trigraphs().then(|| "-trigraphs".to_owned());
            profile.flags = trigraphs.into_iter().chain(traits::flags(profile)).collect();
        }
        let first = &profiles[0];
        let machine = self.other_machdep().is_none().then(|| Self::machine(first)).transpose()?;
        let name = machine.as_ref().map_or(self.machdep.clone().unwrap_or_default(), |machine| self.name(machine));
        for profile in profiles.iter().filter(|profile| machine.is_some() && !profile.build.compiler.is_empty()) {
            let other = Self::machine(profile)?;
            if Some(&other) != machine.as_ref() {
                let other = self.name(&other);
                let why = format!(
                    "the files are built for two machines ({name}; {other}), and all are analysed for the first"
                );
                self.doubt(&other, why, "Check the files of each machine apart.");
            }
        }
        if machine.as_ref().is_some_and(|machine| machine.arch == Some(Arch::Avr8)) {
            let why = format!("the analysis does not know what avr-libc makes of these: {LIBRARY_WORDS}");
            self.add(Doubt::new("avr-libc", why, "Avoid them, or justify this id.").only_with(LIBRARY_WORDS));
        }
        let machdep = match (&machine, self.machdep.as_deref()) {
            (None, Some(machdep)) | (_, Some(machdep @ ("x86_32" | "x86_64"))) => machdep,
            (Some(Machine { pointer: 2, .. }), _) => "gcc_x86_16",
            (Some(Machine { pointer: 4, .. }), _) => Arch::X86_32.name(),
            _ => DEFAULT_MACHDEP,
        };
        let mut dialects: Vec<_> = profiles.iter().map(dialect).collect();
        dialects.sort();
        dialects.dedup();
        let from = match first {
            _ if self.machdep.is_some() => Origin::Machdep,
            Profile { compiler: Some(_), .. } if self.cc.is_some() => Origin::Cc,
            Profile { build, .. } if !build.compiler.is_empty() => Origin::CompilationDatabase,
            _ => Origin::Default,
        };
        let wraps = |profile: &Profile| profile.build.wraps(profile.macros.contains_key("__clang__"));
        let wraps = machine.is_some() && profiles.iter().all(wraps);
        let name = if wraps { name + ", signed overflow wraps" } else { name };
        let target = Target { machine: name, dialect: dialects.join(", "), from, confirmed_by: None };
        let (machdep, compiler_is_named) = (machdep.to_owned(), self.cc.is_some());
        let is_strict =
            |profile: &Profile| profile.build.switch("-fstrict-aliasing", "-fno-strict-aliasing") != Some(false);
        let machine = machine.map(|machine| MachineRequest {
            wraps,
            strict_aliasing: profiles.iter().any(is_strict),
            ..MachineRequest::new(&machine, &libraries::departures(&machine))
        });
        Ok(Choice { target, machdep, machine, profiles, is_host: false, compiler_is_named, doubts: self.doubts })
    }
}

fn dialect(profile: &Profile) -> String {
    profile.build.dialect().map_or_else(|| default_dialect(&profile.macros), str::to_owned)
}

fn macros_of(profile: &Profile) -> Step<Option<Result<Macros, String>>> {
    let Some((compiler, flags)) = &profile.compiler else { return done(None) };
    ask_macros(compiler, flags).map(|_, answer| Ok(Some(answer)))
}

/// `host` is the preprocessor's compiler. `Err` says why no target can be had.
pub fn choose(
    units: &Units,
    machdep: Option<String>,
    cc: Option<PathBuf>,
    host: &Path,
) -> Step<Result<Choice, String>> {
    let mut chooser = Chooser { machdep, cc, doubts: units.doubts.clone() };
    // A file that the database lacks is built as the others are.
    let (mut profiles, none) = (Vec::<Profile>::new(), Build::default());
    for build in units.units.iter().map(|unit| &unit.build).filter(|build| !build.compiler.is_empty()).chain([&none]) {
        if profiles.iter().all(|profile| profile.build != *build && *build != none) {
            profiles.push(chooser.profile(build, host));
        }
    }
    sequence(profiles.iter().map(macros_of).collect::<Vec<_>>()).map(move |_, answers| {
        let mut answered = profiles.iter_mut().zip(answers).filter_map(|(profile, answer)| Some((profile, answer?)));
        let taken = answered.try_for_each(|(profile, answer)| chooser.take_answer(profile, answer));
        Ok(taken.and_then(|()| chooser.conclude(profiles)))
    })
}
