//! Where a build gives C another meaning than Frama-C does. The plug-in's `Build_traits` refuses the code concerned.

use super::flags::standard_version;
use crate::session::target::machine::Arch;
use crate::session::target::{Profile, is_listed};

/// The x86 processors and levels that are often named and have no fused multiply-add.
const X86_WITHOUT_FMA: &str = "x86-64 x86-64-v2 i386 i486 i586 i686 pentium* core2 nehalem westmere sandybridge";

fn may_have_fma(Profile { build, platform, macros, .. }: &Profile) -> bool {
    let Some(platform) = platform else { return true };
    let by_flags = match platform.arch {
        Arch::X86_32 | Arch::X86_64 => {
            let is_newer = build.value("-march=").is_some_and(|name| !is_listed(X86_WITHOUT_FMA, name));
            build.last("-mavx512* -mavx10*").is_some() || build.switch("-mfma", "-mno-fma").unwrap_or(is_newer)
        }
        Arch::Arm32 => {
            let is_soft = build.switch("-mfloat-abi=soft -msoft-float", "-mfloat-abi=* -mhard-float") == Some(true);
            let has_no_unit =
                build.value("-mcpu=").is_some_and(|core| is_listed("cortex-m0* cortex-m3 cortex-m23", core));
            !is_soft && (build.last("-mfpu=* -march=*").is_some() || (build.value("-mcpu=").is_some() && !has_no_unit))
        }
        Arch::Riscv32 | Arch::Riscv64 => {
            let has_floats = |name: &str| {
                name.contains("inx") || name.split(['_', 'z']).take(1).any(|base| base.contains(['f', 'd', 'g']))
            };
            build.value("-march=").map_or(platform.arch == Arch::Riscv64, has_floats)
        }
        Arch::Aarch64 => true,
        Arch::Avr8 => false,
    };
    by_flags
        || macros.keys().any(|name| is_listed("__FP_FAST_FMA* __FMA__ __FMA4__ __ARM_FEATURE_FMA __riscv_flen", name))
}

/// C17 6.5p8. GCC contracts unless its dialect is an ISO one, and Clang in every dialect.
fn may_contract(Profile { build, macros, .. }: &Profile) -> bool {
    let is_iso_gcc = macros.contains_key("__STRICT_ANSI__") && !macros.contains_key("__clang__");
    build.value("-ffp-contract=").map_or(!is_iso_gcc, |style| style != "off")
}

/// A macro's definition for each trait that the build has.
pub fn flags(profile: &Profile) -> impl Iterator<Item = String> {
    let method = profile.macros.get("__FLT_EVAL_METHOD__");
    let traits = [
        ("C90", profile.build.dialect().and_then(standard_version) == Some(None)),
        ("CONTRACTS", may_have_fma(profile) && may_contract(profile)),
        ("EXCESS_PRECISION", method.is_some_and(|method| !is_listed("0 16 32", method))),
        ("NO_ZERO_LENGTH_ARRAYS", profile.build.value("-fstrict-flex-arrays").is_some_and(|n| is_listed(" =3", n))),
    ];
    traits.into_iter().filter(|(_, holds)| *holds).map(|(name, _)| format!("-D__FC_BUILD_{name}"))
}
