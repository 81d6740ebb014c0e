//! Where a program's statements, and so its fault, stand. Each placement computes the same result.

use crate::random::Random;

#[derive(Debug, Clone, Copy)]
pub enum Placement {
    InPlace,
    /// In a static function, which is called twice on some inputs and not in a statement of its own.
    BehindCall,
    InInitialiser,
    /// The contract stays with a prototype in the first file.
    InSecondFile,
    /// In the deepest of three calls.
    InRecursion,
}

/// What a program adds to each of two translation units.
pub struct Code {
    pub first: String,
    pub second: String,
}

const PARAMETERS: &str = "int a, unsigned b";

fn initialised(value: &str) -> String {
    format!("struct {{ char tag; long long cells[2]; }} held = {{ .cells = {{ 0, ({value}) }} }};")
}

/// A line `r = VALUE;` or `r += VALUE;` computes its value in an initialiser.
fn through_initialiser(line: &str) -> String {
    let rewritten = ["r = ", "r += "].into_iter().find_map(|store| {
        let value = line.strip_prefix(store)?.strip_suffix(';').filter(|value| !value.contains(';'))?;
        Some(format!("{{ {} {store}held.cells[1]; }}", initialised(value)))
    });
    rewritten.unwrap_or_else(|| line.into()) + "\n"
}

impl Placement {
    /// Eva needs the frame of a recursive function, so only code that surely assigns nothing goes into one.
    pub fn of_seed(seed: u64, declarations: &str, statements: &str) -> Self {
        use Placement::*;
        let mut random = Random::from_seed(!seed);
        let assigns_nothing = declarations.is_empty() && !["alloc", "static"].iter().any(|it| statements.contains(it));
        match assigns_nothing && random.one_in(3) {
            true => InRecursion,
            false => *random.pick(&[InPlace, InPlace, BehindCall, InInitialiser, InSecondFile]),
        }
    }

    /// The function `name`. A function that takes over its statements gets its clauses too.
    pub fn write(self, name: &str, declarations: &str, clauses: &str, statements: &str) -> Code {
        let body = |statements: &str| format!("long long r = 0;\n{statements}return r;\n");
        let outer = |body: &str| format!("/*@ {clauses} */\nlong long {name}({PARAMETERS}) {{\n{body}}}\n");
        let (inner, call) = (format!("long long {name}inner({PARAMETERS})"), format!("{name}inner(a, b)"));
        let helper = |statements: &str| format!("/*@ {clauses} */\nstatic {inner} {{\n{}}}\n", body(statements));
        let alone = |code: String| Code { first: format!("{declarations}{code}"), second: String::new() };
        match self {
            Self::InPlace => alone(outer(&body(statements))),
            Self::BehindCall => {
                alone(helper(statements) + &outer(&format!("return b & 1 ? {call} : ({call}, {call});\n")))
            }
            Self::InInitialiser => {
                let statements: String = statements.lines().map(through_initialiser).collect();
                alone(helper(&statements) + &outer(&format!("{}\nreturn held.cells[1];\n", initialised(&call))))
            }
            Self::InSecondFile => Code {
                first: format!("/*@ {clauses} */ {inner};\n{}", outer(&format!("return {call};\n"))),
                second: format!("{declarations}{inner} {{\n{}}}\n", body(statements)),
            },
            Self::InRecursion => alone(format!(
                "/*@ requires depth <= 2; {clauses} assigns \\nothing; */\nstatic long long {name}inner({PARAMETERS}, unsigned depth) {{\n\
                 if (depth > 0) return {name}inner(a, b, depth - 1);\n{}}}\n{}",
                body(statements),
                outer(&format!("return {name}inner(a, b, 2);\n"))
            )),
        }
    }
}
