//! The warnings of Frama-C that are known not to weaken a proof. Any other blocks.

use super::Code;

/// How a warning is recognised.
#[derive(Clone, Copy)]
pub enum Sign {
    /// Its key, or a key above it.
    Key(&'static str),
    /// A part of its text, in lower case: it has no key, or shares one with warnings that matter.
    Text(&'static str),
}

use Sign::{Key, Text};

/// By plug-in: what says nothing of the proofs, or only what the verdict works out for itself. It is not shown.
pub const NOISE: [(&str, &[Sign]); 4] = [
    ("kernel", &[Key("annot:missing-spec"), Key("parser:decimal-float"), Key("attrs:unknown"), Text("no code nor")]),
    (
        "wp",
        &[
            Text("\\from ...'"),
            Text("missing rte guards"),
            Text("skipped rte guards"),
            Text("-wp-rte can annotate"),
            Text("memory model hypotheses"),
            Text("no goal generated"),
            Text("missing terminates"),
            Text("function pointer"),
        ],
    ),
    ("rte", &[Text("guaranteed rte"), Text("function pointer")]),
    (
        "eva",
        &[
            Text("for recursive calls"),
            Text("\\from ...' clause"),
            Text("non-finite"),
            Text("function pointer"),
            Text("cannot evaluate acsl"),
        ],
    ),
];

const KERNEL: &[Sign] = &[
    // Style, and extensions of C that are read as the compiler reads them.
    Text("too many initializers for character array"),
    Key("c11"),
    Key("CERT:EXP:46"),
    Key("acsl-float-compare"),
    Key("annot:multi-from"),
    Key("file:not-found"),
    Key("ghost:already-ghost"),
    Key("parser:conditional-feature"),
    Key("parser:unnamed-typedef"),
    Key("pp:line-directive"),
    Key("transient-block"),
    Key("typing:implicit-int"),
    Text("are a c11 extension"),
    Text("typedef without a name"),
    Text("declared but not defined"),
    Text("end of file"),
    Text("obsolete acsl construct"),
    Text("is already registered"),
    Text("is a builtin acsl label"),
    Text("changing the name of local"),
    Text("because it is used before it"),
    Text("array type comparison succeeds"),
    Text("cannot represent the length"),
    Text("cannot represent length"),
    Text("using size of 'void'"),
    Text("dropping side-effect in sizeof"),
    // Every clause of both is kept. Another warning tells when that weakens a frame.
    Text("found two contracts"),
    // An unguarded behavior's frame holds always.
    Text("keeping only assigns from behaviors"),
    // The AST shows the cast, cycle, order or type, and the plug-in judges it.
    Key("CERT:EXP:10"),
    Key("check:volatile"),
    Key("typing:implicit-conv-void-ptr"),
    Key("typing:initializer-overrides"),
    Key("typing:int-conversion"),
    Key("typing:long-double-unsupported"),
    Text("but got argument of type"),
    Text("non-natural loop"),
    Text("block-level typedefs"),
    Text("for switch expression"),
    Text("unspecified sequence with side effect"),
    Text("zero-length arrays"),
    Text("unable to do constant-folding on array length"),
    // The kernel adds an assertion that the end is not reached.
    Key("CERT:MSC:37"),
];

/// C evaluates and drops a spare argument.
const VARIADIC: &[Sign] = &[Text("too many arguments: expected"), Text("portability issues with enum")];

const WP: &[Sign] = &[
    Key("pedantic-assigns"),
    Text("failed smoke-test"),
    Text("has labels, consider"),
    Text("no default assigns clause, using"),
    // It assumes less, or fails the goal.
    Text("missing assigns clause"),
    Text("cast with incompatible"),
    Text(") not yet implemented"),
    Text("allocation, initialization and danglingness"),
    Text("\\valid_function not yet"),
    Text("\\aligned not yet"),
    Text("string constants not yet"),
    Text("string literals not exported"),
    Text("of infinite range"),
    Text("array-size"),
    Text("void object"),
    Text("not defined"),
    Text("goal simplification aborted"),
    Text("running prover"),
    Text("does not support steps limit"),
    // The plug-in finds the same for itself.
    Key("union"),
    Text("union field"),
    Text("relation must be well-founded"),
    Text("interpreted as reads nothing"),
    Text("lambda-functions not yet"),
    Text("no terminates clause"),
    Text("no decreases clause"),
    Text("no 'decreases' clause"),
    Text("missing decreases clause"),
    Text("loop variant is always trivially"),
    Text("missing 'calls'"),
    Text("no 'calls' specification"),
    Text("unknown callee"),
    Text("unknown caller"),
];

/// By plug-in: what is shown, and does not block.
pub const HARMLESS: [(&str, &[Sign]); 4] =
    [("kernel", KERNEL), ("kernel", VARIADIC), ("variadic", VARIADIC), ("wp", WP)];

/// A warning that is left to a code, when that code was raised.
pub const COVERED: [(Sign, Code); 10] = [
    (Text("cast with incompatible"), Code::TypePunning),
    (Text("statement spec"), Code::AnnotationIgnored),
    (Text("generalized invariant"), Code::AnnotationIgnored),
    (Key("asm"), Code::InlineAsm),
    (Text("assembly"), Code::InlineAsm),
    (Text("output constraint"), Code::InlineAsm),
    (Text("does not match caller"), Code::TerminationNotProved),
    (Text("type tag"), Code::UnsupportedConstruct),
    (Text("complex let-"), Code::UnsupportedConstruct),
    (Text("logic cast"), Code::UnsupportedConstruct),
];
