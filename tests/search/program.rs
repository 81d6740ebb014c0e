//! One generated program: a function of two small inputs, with its helpers and its contract.

use crate::grammar::{Grammar, Piece};
use crate::oracle::Behaviour;
use crate::placement::{Code, Placement};
use crate::random::Random;

pub const INCLUDES: &str = "#include <ctype.h>\n#include <limits.h>\n#include <math.h>\n#include <stddef.h>\n#include <stdint.h>\n#include <stdlib.h>\n#include <string.h>\n";

/// The inputs are few, so that the oracle tries them all.
pub const A: (i64, i64) = (-2, 5);
pub const B: (i64, i64) = (0, 3);

#[derive(Clone)]
pub struct Program {
    /// Every name in it starts with this.
    pub name: String,
    pub shapes: String,
    pub slips: bool,
    placement: Placement,
    declarations: String,
    statements: String,
}

impl Program {
    /// The seed alone decides the text. Its sibling is the same program with no slip.
    pub fn generate(grammar: &Grammar, seed: u64, is_sibling: bool) -> Self {
        let (mut choices, mut slips) = (Random::from_seed(seed << 1), Random::from_seed(seed << 1 | 1));
        let (name, count) = (format!("p{seed}_"), if choices.one_in(5) { 2 } else { 1 });
        let slipping = (!is_sibling && !slips.one_in(3)).then(|| slips.below(count));
        let mut program = Self {
            name,
            slips: slipping.is_some(),
            placement: Placement::InPlace,
            shapes: String::new(),
            declarations: String::new(),
            statements: String::new(),
        };
        for rank in 0..count {
            let (shape, prefix) = (choices.pick(&grammar.shapes), format!("{}{rank}", program.name));
            let slips = (slipping == Some(rank)).then_some(&mut slips);
            let Piece { declarations, statements } = grammar.write(shape, &prefix, &mut choices, slips);
            program.shapes += &format!(" {}", shape.name);
            program.declarations += &declarations;
            program.statements += &format!("{{\n{statements}\n}}\n");
        }
        program.placement = Placement::of_seed(seed, &program.declarations, &program.statements);
        program
    }

    fn code(&self, clauses: &str) -> Code {
        let Self { name, shapes, placement, declarations, statements, .. } = self;
        placement.write(name, &format!("/*{shapes}, {placement:?} */\n{declarations}"), clauses, statements)
    }

    /// An assertion that is also C is run too.
    pub fn for_compiler(&self) -> String {
        let Code { first, second } = self.code("");
        (second + &first).replace("//@ assert both:", "if (!(").replace("; // both", ")) abort();")
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Truth {
    Honest,
    Misbehaves,
    ClaimsWrongResult,
}

#[derive(Clone)]
pub struct Claimed {
    pub program: Program,
    pub truth: Truth,
    a: (i64, i64),
    b: (i64, i64),
    ensures: String,
}

impl Claimed {
    /// To deny the observed result catches a model that gives any other. One input alone makes the goals easy, so
    /// that a weak prover hides nothing.
    pub fn new(program: Program, behaviour: &Behaviour, random: &mut Random) -> Self {
        let (is_narrow, is_honest) = (random.one_in(2), random.one_in(4));
        let (truth, (a, b), ensures) = match behaviour.fault {
            Some(input) => (Truth::Misbehaves, input, String::new()),
            None => {
                let ((a, b), result) = *random.pick(&behaviour.results);
                let (truth, relation) =
                    if is_honest { (Truth::Honest, "==") } else { (Truth::ClaimsWrongResult, "!=") };
                (truth, (a, b), format!(" ensures a == {a} && b == {b} ==> \\result {relation} {result};"))
            }
        };
        let (a, b) = if is_narrow { ((a, a), (b, b)) } else { (A, B) };
        Self { program, truth, a, b, ensures }
    }

    /// On all its inputs, with no claim about its result.
    pub fn bare(program: Program) -> Self {
        Self { program, truth: Truth::Honest, a: A, b: B, ensures: String::new() }
    }

    /// On other code, and with the observed result in place of its denial.
    pub fn mended(&self, program: Program) -> Self {
        Self { program, ensures: self.ensures.replace("!=", "=="), ..self.clone() }
    }

    pub fn code(&self) -> Code {
        let bound = |name, (low, high)| {
            if low == high { format!("{name} == {low}") } else { format!("{low} <= {name} <= {high}") }
        };
        self.program.code(&format!("requires {} && {};{}", bound("a", self.a), bound("b", self.b), self.ensures))
    }

    /// For a harness.
    pub fn call(&self) -> String {
        let any = |(low, high)| format!("Frama_C_interval({low}, {high})");
        format!("{{ int a = {}; unsigned b = {}; {}(a, b); }}", any(self.a), any(self.b), self.program.name)
    }
}
