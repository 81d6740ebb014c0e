//! What the text of the functions in scope shows, before any analysis.

use super::{Loop, Message, Place, Use, properties};
use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum FindingKind {
    Admitted,
    Axiom,
    IgnoredAnnotation,
    UncheckedDependencies,
    IgnoredAttribute,
    UnboundedWrite,
    Callback,
    CalleeOutsideScope,
    BodilessCallee,
    BodilessCalleeWithoutFrame,
    InputFunction,
    LibcContract,
    LibcUnchecked,
    LibcAxioms,
    Locale,
    LogicUndefined,
    LogicNotWellFounded,
    LoopWithoutVariant,
    GotoCycle,
    RecursionWithoutDecreases,
    UnreachableCode,
    PointerCast,
    UnionOverlap,
    BytesForgotten,
    InlineAsm,
    IndirectCall,
    Unsequenced,
    UnconstrainedAssigns,
    ExistsOverImplication,
    Tautology,
    SeparatedAlone,
    /// Outside the stated subset.
    Unsupported,
    // Found in the text, as the preprocessor hides them.
    NearAnnotation,
    KeywordMacro,
    AnalysisOnlyCode,
    LineDirective,
    /// The program analysed may not be the one compiled.
    OtherProgram,
    #[serde(other)]
    Unknown,
}

/// Something assumed, skipped or too weak, which no goal shows.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: FindingKind,
    pub function: Option<String>,
    pub place: Option<Place>,
    pub text: String,
    /// The name or location that it is about.
    pub detail: Option<String>,
    /// What to write in place of an unsupported construct.
    pub instead: Option<String>,
    /// The digest of the whole text concerned, where `text` is not that.
    pub subject: Option<String>,
    /// The digest of what it is about, where that is not its function.
    pub basis: Option<String>,
}

#[derive(Debug, Clone, Default, Deserialize)]
pub struct ScopedFunction {
    pub name: String,
    pub place: Option<Place>,
    pub generated: bool,
    /// Ghost code, or a `pure` attribute, relies on its ending.
    pub must_return: bool,
    pub callees: Vec<String>,
    pub libc_callees: Vec<String>,
    /// Callees with a body and no `assigns`: WP takes them to write anywhere.
    pub frameless_callees: Vec<String>,
    pub recursive_group: Vec<String>,
    pub loops: Vec<Loop>,
    pub reinterprets_memory: bool,
    /// It walks a list or tree that no logic describes.
    pub follows_links: bool,
    /// Of its text, its annotations and all that they refer to.
    pub fingerprint: String,
    pub basis: Basis,
    /// Other files can call it.
    pub is_exposed: bool,
}

/// Digests of what a justification in a function could rest on, the target among it.
#[derive(Debug, Clone, Default, Deserialize)]
pub struct Basis {
    /// Its body and contract, and the declarations that they reach.
    pub own: String,
    /// Also the bodies of all that it may call, and the axioms.
    pub deep: String,
}

/// An extension of WP's memory model.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    Casts,
    Libc,
    Heap,
}

#[derive(Debug, Clone, Default, Deserialize)]
pub struct Scope {
    pub functions: Vec<ScopedFunction>,
    pub lemmas: Vec<String>,
    pub findings: Vec<Finding>,
    /// The digest of every declaration outside libc.
    pub declarations: String,
    /// If it is missing, the code may use every feature.
    pub uses: Option<Vec<Use>>,
    /// Those that ran. If it is missing, any may have.
    pub features: Option<Vec<Feature>>,
    pub properties: Vec<properties::Declared>,
    pub messages: Vec<Message>,
}

impl Scope {
    pub fn function(&self, name: &str) -> Option<&ScopedFunction> {
        self.functions.iter().find(|function| function.name == name)
    }
}
