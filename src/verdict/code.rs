//! The reasons for `incomplete`. Codes are only ever added; `docs/codes.md` explains each.

use serde::{Deserialize, Serialize};

macro_rules! codes {
    ($($variant:ident $name:literal $justifiable:literal $meaning:literal,)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
        pub enum Code {
            $(#[serde(rename = $name)] $variant,)*
        }

        impl Code {
            pub const ALL: &[Code] = &[$(Code::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Code::$variant => $name,)* }
            }

            /// Whether a reviewed justification can lift it.
            pub fn is_justifiable(self) -> bool {
                match self { $(Code::$variant => $justifiable,)* }
            }

            pub fn meaning(self) -> &'static str {
                match self { $(Code::$variant => $meaning,)* }
            }
        }
    };
}

codes! {
    LoadFailed "LOAD_FAILED" false "Preprocessing, parsing or typing failed.",
    NothingToCheck "NOTHING_TO_CHECK" false "No function body is in scope.",
    RteDisabled "RTE_DISABLED" false "Runtime-error guards were turned off.",
    EvaNotRequested "EVA_NOT_REQUESTED" false "Eva was left out.",
    WpNotRequested "WP_NOT_REQUESTED" false "WP, or a part of its work, was left out.",
    EvaNotRun "EVA_NOT_RUN" false "Eva did not finish.",
    WpNotRun "WP_NOT_RUN" false "WP did not finish.",
    WpStillRunning "WP_STILL_RUNNING" false "The call returned before the proofs ended.",
    AlarmNotValid "ALARM_NOT_VALID" false "Eva sees a possible runtime error, and WP did not rule it out.",
    GoalNotValid "GOAL_NOT_VALID" false "A goal is open.",
    ProverTimeout "PROVER_TIMEOUT" false "A goal ran out of time or steps.",
    PropertyDisproved "PROPERTY_DISPROVED" false "Eva finds a property false.",
    PropertyInconsistent "PROPERTY_INCONSISTENT" false "A property has contradictory statuses, or a run contradicts a pass.",
    LemmaNotProved "LEMMA_NOT_PROVED" false "A lemma is open, yet serves as a hypothesis.",
    UnprovedAssumption "UNPROVED_ASSUMPTION" false "An open assertion or postcondition serves later goals.",
    ValidUnderHyp "VALID_UNDER_HYP" false "A function is proved only from a contract that this run did not prove.",
    CalleeNotProved "CALLEE_NOT_PROVED" false "A callee is not shown to meet its contract.",
    VacuousContract "VACUOUS_CONTRACT" false "A precondition or premise can never hold, so the contract says nothing.",
    PropertyDead "PROPERTY_DEAD" true "Code is unreachable under the precondition.",
    TerminationNotProved "TERMINATION_NOT_PROVED" true "Nothing shows that a loop or a recursion ends.",
    MayExit "MAY_EXIT" true "A path leaves through exit or abort.",
    AssumedValid "ASSUMED_VALID" true "An axiom outside libc is taken on trust.",
    Admitted "ADMITTED" true "An admitted clause is taken on trust.",
    AssumedCalleeContract "ASSUMED_CALLEE_CONTRACT" true "A callee has no body, so its contract is taken on trust.",
    UnconstrainedAssigns "UNCONSTRAINED_ASSIGNS" true "No postcondition speaks of an assigned location.",
    ResultUnconstrained "RESULT_UNCONSTRAINED" true "The contract allows a few results and does not say which.",
    TrivialClause "TRIVIAL_CLAUSE" true "A clause, or a part of one, is true by its form.",
    MemoryModelHypothesis "MEMORY_MODEL_HYPOTHESIS" true "The proof needs a separation that the contract does not state.",
    TypePunning "TYPE_PUNNING" true "Memory is used through incompatible types.",
    InlineAsm "INLINE_ASM" true "Inline assembly is not analysed.",
    IndirectCall "INDIRECT_CALL" true "The targets of a call through a pointer are not proved.",
    UnsequencedAccess "UNSEQUENCED_ACCESS" true "Accesses that may conflict have no sequence point between them.",
    AnnotationIgnored "ANNOTATION_IGNORED" true "An annotation got no goal, or a comment nearly is one.",
    AnnotationRewritten "ANNOTATION_REWRITTEN" false "A macro redefines an ACSL keyword.",
    AnalysisOnlyCode "ANALYSIS_ONLY_CODE" true "The code differs under Frama-C.",
    LogicUndefined "LOGIC_UNDEFINED" true "A logic function has no definition and no reads clause.",
    LogicNotWellFounded "LOGIC_NOT_WELL_FOUNDED" true "A recursive logic definition is not shown to decrease.",
    PropertyNotProved "PROPERTY_NOT_PROVED" false "A pervasive, relational, typestate or temporal property is open.",
    UnsoundWarning "UNSOUND_WARNING" true "Frama-C admits a skipped or unsound treatment.",
    UnsupportedConstruct "UNSUPPORTED_CONSTRUCT" true "A construct lies outside the C and ACSL that are modelled.",
    Unfinished "UNFINISHED" false "A deadline or a signal stopped the analyses.",
    ShardOnly "SHARD_ONLY" false "This is one shard; only their merge has a verdict.",
    AssumedPrecondition "ASSUMED_PRECONDITION" true "A precondition was inferred, and nothing shows that callers meet it.",
    MemoryLeak "MEMORY_LEAK" false "An allocated block is lost, or that is not ruled out.",
}
