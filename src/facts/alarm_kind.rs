//! The kinds of runtime error, as guards, Eva's alarms and the executor's faults all name them.

use serde::{Deserialize, Serialize};

macro_rules! kinds {
    ($($variant:ident $name:literal,)*) => {
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(from = "String", into = "String")]
        pub enum AlarmKind {
            $($variant,)*
            /// One that no rule here knows. Only a prover discharges it.
            Other(String),
        }

        impl AlarmKind {
            pub const NAMES: &[&str] = &[$($name,)*];

            pub fn name(&self) -> &str {
                match self { $(Self::$variant => $name,)* Self::Other(name) => name }
            }
        }

        impl From<String> for AlarmKind {
            fn from(name: String) -> Self {
                match name.as_str() { $($name => Self::$variant,)* _ => Self::Other(name) }
            }
        }
    };
}

kinds! {
    Attribute "attribute",
    BoolValue "bool_value",
    ConstWrite "const_write",
    DanglingPointer "dangling_pointer",
    DifferingBlocks "differing_blocks",
    DivisionByZero "division_by_zero",
    FloatToInt "float_to_int",
    FunctionPointer "function_pointer",
    IndexBound "index_bound",
    Initialization "initialization",
    IsNanOrInfinite "is_nan_or_infinite",
    Leak "leak",
    MemAccess "mem_access",
    MemberBound "member_bound",
    PointerAlignment "pointer_alignment",
    PtrComparison "ptr_comparison",
    Restrict "restrict",
    Shift "shift",
    SignedOverflow "signed_overflow",
    StaticBound "static_bound",
    StrayPointer "stray_pointer",
    StrictAliasing "strict_aliasing",
    Unsequenced "unsequenced",
    UnsignedOverflow "unsigned_overflow",
    VolatileAccess "volatile_access",
}

impl Default for AlarmKind {
    fn default() -> Self {
        Self::Other(String::new())
    }
}

impl From<AlarmKind> for String {
    fn from(kind: AlarmKind) -> Self {
        kind.name().to_owned()
    }
}
