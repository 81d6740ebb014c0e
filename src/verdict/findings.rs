//! What the AST and the text show: things assumed, skipped or too weak.

use super::{Assumption, AssumptionKind, Case, Code, Entry};
use crate::facts::{Finding, FindingKind};

/// The code, the reason and the hint; `{}` stands for the finding's detail.
fn meaning(kind: FindingKind) -> Option<(Code, &'static str, &'static str)> {
    use FindingKind::*;
    Some(match kind {
        InputFunction | LibcContract | LibcAxioms | UncheckedDependencies | UncheckedPromise => return None,
        IgnoredAttribute => (Code::UnsoundWarning, "{}", "Write its effect in plain C, or justify this id."),
        Unsupported => (Code::UnsupportedConstruct, "{}", "Avoid it, or justify this id."),
        Admitted => {
            (Code::Admitted, "this is admitted: it is assumed, and never proved", "Remove `admit`, and prove it.")
        }
        Axiom => (
            Code::AssumedValid,
            "{} is an axiom: it is assumed, and a false one proves anything",
            "Make it a lemma, or define the function instead.",
        ),
        IgnoredAnnotation => (
            Code::AnnotationIgnored,
            "WP makes no goal for this annotation",
            "State it as an `assert`, a loop invariant or part of a function's contract.",
        ),
        CalleeOutsideScope => (
            Code::ValidUnderHyp,
            "the proofs assume the contract of {}, which this run did not prove",
            "`check` proves the callee too.",
        ),
        BodilessCallee => (
            Code::AssumedCalleeContract,
            "{} has no body, so its contract is taken on trust",
            "Add the file that defines it, or justify this id.",
        ),
        LibcUnchecked => (
            Code::AssumedCalleeContract,
            "no checked contract of libc covers this call of {}, so Frama-C's is taken on trust",
            "Call a function that docs/libc.md lists, with a literal for any format, or justify this id.",
        ),
        BodilessCalleeWithoutFrame => (
            Code::AssumedCalleeContract,
            "{} has no body and no `assigns`, so what it writes is a guess",
            "Add the file that defines it, or write its contract and justify that.",
        ),
        LogicUndefined => (
            Code::LogicUndefined,
            "{} has no definition and no `reads`, so WP takes it to depend on no memory",
            "Define it, or give it a `reads` clause.",
        ),
        LogicNotWellFounded => (
            Code::LogicNotWellFounded,
            "the recursion of {} is not shown to end, and such a definition can prove anything",
            "Guard it with a bound on an argument that falls: `n <= 0 ? ... : f(n - 1)`.",
        ),
        LoopWithoutVariant => (
            Code::TerminationNotProved,
            "this loop has no integer `loop variant`",
            "Add one: a non-negative integer that every iteration lowers.",
        ),
        GotoCycle => (
            Code::TerminationNotProved,
            "a `goto` makes a loop here, and it has no variant",
            "Write it as a `while` loop with a `loop variant`.",
        ),
        RecursionWithoutDecreases => (
            Code::TerminationNotProved,
            "this function is recursive ({}) and has no integer `decreases`",
            "Add `decreases`: a non-negative integer that every recursive call lowers.",
        ),
        UnreachableCode => (Code::PropertyDead, "no path reaches this code, so nothing in it is checked", "Remove it."),
        PointerCast => (
            Code::TypePunning,
            "{}, and WP assumes that different types never overlap",
            "Keep one type for each object; take bytes apart with shifts.",
        ),
        UnionOverlap => {
            (Code::TypePunning, "{}, and WP treats them as separate", "Use one member in each function, or a struct.")
        }
        BytesForgotten => (
            Code::TypePunning,
            "{}; little is known of the bytes at the other type, which may be why a goal is open",
            "Read a union at the member last written, and list the whole union or object in `assigns`.",
        ),
        InlineAsm => (
            Code::InlineAsm,
            "inline assembly is not analysed",
            "Move it to a function of another file, and justify that function's contract.",
        ),
        IndirectCall => (
            Code::IndirectCall,
            "the targets of this call are unknown",
            "List them with `//@ calls f, g;` before the call.",
        ),
        Callback => (
            Code::IndirectCall,
            "{} may call the function that it is given, and its contract says nothing of that",
            "Call it directly, or justify this id.",
        ),
        UnboundedWrite => (
            Code::UnsoundWarning,
            "libc's contract of {} does not ask that the buffer be large enough",
            "Use snprintf or fgets, or justify this id.",
        ),
        Unsequenced => (
            Code::UnsequencedAccess,
            "these accesses may conflict, and C does not say in which order they happen",
            "Split the expression into statements.",
        ),
        UnconstrainedAssigns => (
            Code::UnconstrainedAssigns,
            "{} may be assigned, and no postcondition says to what",
            "Add an `ensures` on its new value, or take it out of `assigns`.",
        ),
        ExistsOverImplication => (
            Code::VacuousContract,
            "\\exists over an implication holds as soon as one value fails the premise",
            "Write `&&` in place of `==>`.",
        ),
        Tautology => (
            Code::TrivialClause,
            "this compares a term with itself, so it is always true",
            "One side is probably a slip: write what was meant. In a postcondition a parameter means its value at entry.",
        ),
        SeparatedAlone => (
            Code::TrivialClause,
            "\\separated of a single set is always true",
            "Name the parts apart, as in `\\separated(p[0], p[1])`.",
        ),
        NearAnnotation => (
            Code::AnnotationIgnored,
            "this comment looks like an annotation, and Frama-C does not read it",
            "Start it with exactly `/*@` or `//@`, outside any #define.",
        ),
        KeywordMacro => (
            Code::AnnotationRewritten,
            "the macro {} rewrites an ACSL keyword, so annotations do not mean what they say",
            "Rename the macro.",
        ),
        AnalysisOnlyCode => (
            Code::AnalysisOnlyCode,
            "this code depends on {}, so the analysed program is not the compiled one",
            "Use the same code for both.",
        ),
        OtherProgram => (Code::UnsoundWarning, "{}", "Justify this id, if it does not matter."),
        LineDirective => (
            Code::UnsoundWarning,
            "this directive gives the code another file's name, and what lies in Frama-C's libc is trusted",
            "Remove it.",
        ),
        Unknown => (
            Code::UnsoundWarning,
            "the plug-in reports a finding that this server does not know",
            "Build the plug-in from this release.",
        ),
    })
}

fn entry(finding: &Finding) -> Option<Entry> {
    let (code, reason, hint) = meaning(finding.kind)?;
    let detail = finding.detail.as_deref().unwrap_or_default();
    let entry = Entry::new(code, reason.replace("{}", detail))
        .at(finding.function.as_deref(), finding.place.as_ref())
        .about(&finding.text)
        .hint(finding.instead.as_deref().unwrap_or(hint));
    // A callee's contract is the same assumption whoever calls it.
    let owner = finding.function.as_deref().filter(|_| code != Code::AssumedCalleeContract).unwrap_or_default();
    let subject = finding.subject.as_ref().unwrap_or(&finding.text);
    // The printed contract differs between releases of Frama-C, and its structure says all that the text does.
    let subject = if code == Code::AssumedCalleeContract && finding.basis.is_some() { "" } else { subject };
    Some(Entry { basis: finding.basis.clone(), ..entry.identified_by(&[owner, detail, subject]) })
}

pub(super) fn entries(case: &Case, failures: &[Entry]) -> Vec<Entry> {
    let matters = |finding: &&Finding| {
        finding.kind != FindingKind::BytesForgotten || failures.iter().any(|entry| entry.function == finding.function)
    };
    let in_scope =
        |finding: &&Finding| finding.function.as_ref().is_none_or(|name| case.scope.function(name).is_some());
    let in_text = case.question.text_findings.iter().filter(in_scope);
    let found = case.scope.findings.iter().filter(matters).filter(|finding| !case.is_never_reached(finding));
    found.chain(in_text).filter_map(entry).collect()
}

pub(super) fn assumptions(case: &Case) -> Vec<Assumption> {
    let range = |name: &String| Assumption { kind: AssumptionKind::ValidRange, name: name.clone() };
    let mut found: Vec<_> = case.question.valid_ranges.iter().map(range).collect();
    for finding in &case.scope.findings {
        let kind = match finding.kind {
            FindingKind::InputFunction => AssumptionKind::InputFunction,
            FindingKind::LibcContract => AssumptionKind::LibcContract,
            FindingKind::LibcAxioms => AssumptionKind::LibcAxioms,
            _ => continue,
        };
        let assumption = Assumption { kind, name: finding.detail.clone().unwrap_or_default() };
        if !found.contains(&assumption) {
            found.push(assumption);
        }
    }
    found
}
