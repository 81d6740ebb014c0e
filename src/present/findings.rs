//! The words for findings, and for the probes that were proved.

use super::Entry;
use crate::facts::{Finding, FindingKind};
use crate::verdict::vacuity::Vacuity;

/// The reason and the hint; `{}` stands for the finding's detail.
fn meaning(kind: FindingKind) -> (&'static str, &'static str) {
    use FindingKind::*;
    match kind {
        InputFunction | LibcContract | LibcAxioms | Locale | UncheckedDependencies => ("{}", ""),
        IgnoredAttribute => ("{}", "Write its effect in plain C, or justify this id."),
        Unsupported => ("{}", "Avoid it, or justify this id."),
        Admitted => ("this is admitted: it is assumed, and never proved", "Remove `admit`, and prove it."),
        Axiom => (
            "{} is an axiom: it is assumed, and a false one proves anything",
            "Make it a lemma, or define the function instead.",
        ),
        IgnoredAnnotation => (
            "WP makes no goal for this annotation",
            "State it as an `assert`, a loop invariant or part of a function's contract.",
        ),
        CalleeOutsideScope => {
            ("the proofs assume the contract of {}, which this run did not prove", "`check` proves the callee too.")
        }
        BodilessCallee => {
            ("{} has no body, so its contract is taken on trust", "Add the file that defines it, or justify this id.")
        }
        LibcUnchecked => (
            "no checked contract of libc covers this call of {}, so Frama-C's is taken on trust",
            "Call a function that docs/libc.md lists, with a literal for any format, or justify this id.",
        ),
        BodilessCalleeWithoutFrame => (
            "{} has no body and no `assigns`, so what it writes is a guess",
            "Add the file that defines it, or write its contract and justify that.",
        ),
        LogicUndefined => (
            "{} has no definition and no `reads`, so WP takes it to depend on no memory",
            "Define it, or give it a `reads` clause.",
        ),
        LogicNotWellFounded => (
            "the recursion of {} is not shown to end, or changes its labels, and such a definition can prove anything",
            "Guard it with a bound on an argument that falls: `n <= 0 ? ... : f(n - 1)`.",
        ),
        LoopWithoutVariant => {
            ("this loop has no integer `loop variant`", "Add one: a non-negative integer that every iteration lowers.")
        }
        GotoCycle => {
            ("a `goto` makes a loop here, and it has no variant", "Write it as a `while` loop with a `loop variant`.")
        }
        RecursionWithoutDecreases => (
            "this function is recursive ({}) and has no integer `decreases`",
            "Add `decreases`: a non-negative integer that every recursive call lowers.",
        ),
        UnreachableCode => ("no path reaches this code, so nothing in it is checked", "Remove it."),
        PointerCast => (
            "{}, and WP assumes that different types never overlap",
            "Keep one type for each object; take bytes apart with shifts.",
        ),
        UnionOverlap => ("{}, and WP treats them as separate", "Use one member in each function, or a struct."),
        BytesForgotten => (
            "{}; little is known of the bytes at the other type, which may be why a goal is open",
            "Read a union at the member last written, and list the whole union or object in `assigns`.",
        ),
        InlineAsm => (
            "inline assembly is not analysed",
            "Move it to a function of another file, and justify that function's contract.",
        ),
        IndirectCall => ("the targets of this call are unknown", "List them with `//@ calls f, g;` before the call."),
        Callback => (
            "{} may call the function that it is given, and its contract says nothing of that",
            "Call it directly, or justify this id.",
        ),
        UnboundedWrite => (
            "libc's contract of {} does not ask that the buffer be large enough",
            "Use snprintf or fgets, or justify this id.",
        ),
        Unsequenced => (
            "these accesses may conflict, and C does not say in which order they happen",
            "Split the expression into statements.",
        ),
        UnconstrainedAssigns => (
            "{} may be assigned, and no postcondition says to what",
            "Add an `ensures` on its new value, or take it out of `assigns`.",
        ),
        ExistsOverImplication => (
            "\\exists over an implication holds as soon as one value fails the premise",
            "Write `&&` in place of `==>`.",
        ),
        Tautology => (
            "this compares a term with itself, so it is always true",
            "One side is probably a slip: write what was meant. In a postcondition a parameter means its value at entry.",
        ),
        SeparatedAlone => {
            ("\\separated of a single set is always true", "Name the parts apart, as in `\\separated(p[0], p[1])`.")
        }
        NearAnnotation => (
            "this comment looks like an annotation, and Frama-C does not read it",
            "Start it with exactly `/*@` or `//@`, outside any #define.",
        ),
        KeywordMacro => {
            ("the macro {} rewrites an ACSL keyword, so annotations do not mean what they say", "Rename the macro.")
        }
        AnalysisOnlyCode => {
            ("this code depends on {}, so the analysed program is not the compiled one", "Use the same code for both.")
        }
        OtherProgram => ("{}", "Justify this id, if it does not matter."),
        LineDirective => (
            "this directive gives the code another file's name, and what lies in Frama-C's libc is trusted",
            "Remove it.",
        ),
        Unknown => {
            ("the plug-in reports a finding that this server does not know", "Build the plug-in from this release.")
        }
    }
}

pub(super) fn of_finding(shown: Entry, finding: &Finding) -> Entry {
    let (reason, hint) = meaning(finding.kind);
    let reason = reason.replace("{}", finding.detail.as_deref().unwrap_or_default());
    shown.because(reason).hint(finding.instead.as_deref().unwrap_or(hint))
}

pub(super) fn of_probe(shown: Entry, vacuity: Vacuity, behavior: Option<&str>) -> Entry {
    let (reason, hint) = match vacuity {
        Vacuity::Precondition => (
            "no input meets this, so every claim under it holds vacuously",
            "Remove the contradiction, or the behavior.",
        ),
        Vacuity::DeadAfterCall => (
            "nothing after this call is reachable, so every later claim holds vacuously",
            "The callee's postcondition cannot hold here: mend it.",
        ),
        Vacuity::DeadCode => (
            "this code is unreachable under the precondition, so nothing in it is checked",
            "Remove it, widen the `requires`, or mark it with `//@ assert \\false;`.",
        ),
        Vacuity::NeverReturns => (
            "the function never returns, so its postconditions hold vacuously",
            "An assumption on every path is false: mend it.",
        ),
        Vacuity::Premise => (
            "the premise of this postcondition never holds, so it says nothing",
            "Mend the premise, or remove the clause.",
        ),
        Vacuity::OpenResult => (
            "the contract holds \\result to a few values, and is not proved to say which one",
            "Say when each value is returned: `ensures \\result == 1 <==> ...`.",
        ),
    };
    shown.because(behavior.map_or(reason.to_owned(), |name| format!("in behavior {name}, {reason}"))).hint(hint)
}
