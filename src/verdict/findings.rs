//! What the AST and the text show: things assumed, skipped or too weak.

use super::{Case, Code, Item, Subject};
use crate::facts::{Finding, FindingKind};

fn code(kind: FindingKind) -> Option<Code> {
    use FindingKind::*;
    Some(match kind {
        // These are part of the promise; see `present::promise`.
        InputFunction | LibcContract | LibcAxioms | Locale | UncheckedDependencies => return None,
        IgnoredAttribute | UnboundedWrite | OtherProgram | LineDirective | Unknown => Code::UnsoundWarning,
        Unsupported => Code::UnsupportedConstruct,
        Admitted => Code::Admitted,
        Axiom => Code::AssumedValid,
        IgnoredAnnotation | NearAnnotation => Code::AnnotationIgnored,
        CalleeOutsideScope => Code::ValidUnderHyp,
        BodilessCallee | LibcUnchecked | BodilessCalleeWithoutFrame => Code::AssumedCalleeContract,
        LogicUndefined => Code::LogicUndefined,
        LogicNotWellFounded => Code::LogicNotWellFounded,
        LoopWithoutVariant | GotoCycle | RecursionWithoutDecreases => Code::TerminationNotProved,
        UnreachableCode => Code::PropertyDead,
        PointerCast | UnionOverlap | BytesForgotten => Code::TypePunning,
        InlineAsm => Code::InlineAsm,
        IndirectCall | Callback => Code::IndirectCall,
        Unsequenced => Code::UnsequencedAccess,
        UnconstrainedAssigns => Code::UnconstrainedAssigns,
        ExistsOverImplication => Code::VacuousContract,
        Tautology | SeparatedAlone => Code::TrivialClause,
        KeywordMacro => Code::AnnotationRewritten,
        AnalysisOnlyCode => Code::AnalysisOnlyCode,
    })
}

fn item(finding: &Finding) -> Option<Item> {
    let (code, detail) = (code(finding.kind)?, finding.detail.as_deref().unwrap_or_default());
    let item = Item::of(code, Subject::Finding(finding.clone()))
        .at(finding.function.as_deref(), finding.place.as_ref())
        .about(&finding.text);
    // A callee's contract is the same assumption whoever calls it.
    let owner = finding.function.as_deref().filter(|_| code != Code::AssumedCalleeContract).unwrap_or_default();
    let subject = finding.subject.as_ref().unwrap_or(&finding.text);
    // The printed contract differs between releases of Frama-C, and its structure says all that the text does.
    let subject = if code == Code::AssumedCalleeContract && finding.basis.is_some() { "" } else { subject };
    Some(Item { basis: finding.basis.clone(), ..item.identified_by(&[owner, detail, subject]) })
}

pub(super) fn items(case: &Case, open: &[Item]) -> Vec<Item> {
    // Forgetting is sound. It is only named as the likely reason for an open goal.
    let matters = |finding: &&Finding| {
        let blocks_it = |item: &Item| item.function == finding.function && !super::levels::is_note(case, item);
        finding.kind != FindingKind::BytesForgotten || open.iter().any(blocks_it)
    };
    let in_scope =
        |finding: &&Finding| finding.function.as_ref().is_none_or(|name| case.scope.function(name).is_some());
    let in_text = case.question.text_findings.iter().filter(in_scope);
    let found = case.scope.findings.iter().filter(matters).filter(|finding| !case.is_never_reached(finding));
    found.chain(in_text).filter_map(item).collect()
}
