//! The words for Eva's alarms and refutations.

use super::Entry;
use crate::facts::{AlarmKind, EvaProperty, EvaStatus};
use crate::verdict::{Alarm, AlarmStatus, Case};

/// What to do about a runtime error of this kind.
pub(super) fn advice(kind: &AlarmKind) -> &'static str {
    use AlarmKind::*;
    match kind {
        SignedOverflow | UnsignedOverflow => {
            "What is known here does not keep the result in range: bound the operands, or compute in a wider type."
        }
        MemAccess => "Compare this address with what is known to be \\valid here, and with the index's bounds.",
        IndexBound => "What is known of the index here does not keep it inside the array.",
        DivisionByZero => "What is known of the divisor here does not exclude zero.",
        Initialization => {
            "Write it on every path first, or give it an initialiser such as `= {0}`. If it is written, say when: \
             `loop invariant \\initialized(a + (0 .. i - 1));` or `ensures \\result == 0 ==> \\initialized(p);`. If \
             a callee reads less, give it `requires \\initialized(p + (0 .. n - 1));`."
        }
        Shift => "Bound the shift count, and shift only non-negative or unsigned values.",
        DanglingPointer => "The object's life has ended here: do not keep its address.",
        PtrComparison | DifferingBlocks => {
            "State that both pointers have the same \\base_addr, and keep each inside the object or just past it."
        }
        MemberBound => "Bound the index or the length by the size of this member or row, not of the whole object.",
        ConstWrite => "The object is defined const: write to a copy, or drop the qualifier from its definition.",
        PointerAlignment => {
            "The address may not be aligned for this type, as that of a packed member or of a byte in a buffer: copy \
             the value with memcpy."
        }
        Restrict => {
            "While a `restrict` pointer is in use, nothing else may reach what is written through it: pass separate \
             objects, require \\separated, or drop the qualifier."
        }
        StrictAliasing => {
            "The object has another type: copy its bytes with memcpy, use a union, or build with -fno-strict-aliasing."
        }
        Unsequenced => "C does not order these accesses, and they may reach one object: split the expression.",
        Attribute => {
            "The compiler relies on `const`, `pure` and `nonnull`: make the code keep that promise, or drop the attribute."
        }
        StaticBound => "Pass an array with as many elements as the parameter's `static` length.",
        StrayPointer => {
            "A pointer may only move within its object, or just past its end: test the offset before adding it."
        }
        _ => "Rule it out with a `requires` or a test in the code.",
    }
}

pub(super) fn of_alarms(case: &Case, shown: Entry, group: &[Alarm]) -> Entry {
    let first = &group[0];
    let (kind, entry) = (&first.kind, &first.entry);
    let reason = match (first.status, first.library, case.question.plan.wp.is_some()) {
        (AlarmStatus::Invalid, false, _) => {
            format!("{kind}: Eva finds that this fails when it is reached from {entry}; code past it was not reached")
        }
        (AlarmStatus::Invalid, true, _) => {
            format!("{kind}: Eva finds that this fails, near a union or cast that WP may misread")
        }
        _ if first.is_guard => format!("{kind}: neither Eva nor WP rules out this runtime error"),
        (_, _, true) => format!("{kind}: Eva sees a possible runtime error, and WP did not rule it out"),
        (_, _, false) => format!("{kind}: Eva sees a possible runtime error from {entry}"),
    };
    let hint = super::goals::obstacle(case, &first.function, first.stmt_id).unwrap_or_else(|| advice(kind).to_owned());
    let counterexample = group.iter().find_map(|alarm| case.facts.counterexamples.get(&alarm.marker)).cloned();
    Entry { counterexample, ..shown.because(reason).hint(hint) }
}

pub(super) fn refutation(shown: Entry, claim: &EvaProperty, entry: &str, is_proved: bool) -> Entry {
    let what = claim.clause.callee.as_ref().map_or("this".to_owned(), |it| format!("this precondition of {it}"));
    match (claim.status, is_proved) {
        (EvaStatus::Inconsistent, _) => {
            shown.because("Eva finds this both true and false").hint("An assumption before it is false.")
        }
        (_, true) => shown
            .because(format!("Eva finds {what} false from {entry}, and code past it was not reached; WP proved it"))
            .hint("Mend the open goals that its proof rests on. With none, Eva took an impossible path: raise `precision`."),
        (_, false) => shown
            .because(format!("Eva finds {what} false from {entry}; code past it was not reached"))
            .hint("The code or the clause is wrong: mend one of them."),
    }
}
