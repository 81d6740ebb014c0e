//! Has the real compiler confirm what the analysis takes for granted. It preprocesses and compiles; nothing is run.

use super::host::COMPILER_LIMIT;
use super::outline::{Group, Outline};
use super::trace::{Source, Trace};
use super::{Choice, Doubt, is_listed};
use crate::digest::sha256;
use crate::facts::{Defined, Place};
use crate::failure::{Failure, Result};
use crate::session::options::Unit;
use crate::session::other_targets::unconfirmed;
use crate::session::preprocessor::{self, Task};
use crate::session::{Step, project};
use crate::step::{Exit, done, sequence};
use crate::{paths, words};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const LAYOUT_WORDS: &str = "offsetof __builtin_offsetof alignof _Alignof __alignof __alignof__";
pub const AVOID: &str = "Avoid depending on it, or justify this id.";

/// libc's macros and types that follow from the compiler's predefined macros.
pub const SETTLED: &str = "CHAR_BIT CHAR_MIN CHAR_MAX SCHAR_M* UCHAR_MAX SHRT_M* USHRT_MAX INT_MIN INT_MAX UINT_MAX LONG_MIN \
    LONG_MAX ULONG_MAX LLONG_M* ULLONG_MAX INT8_* INT16_* INT32_* INT64_* UINT8_* UINT16_* UINT32_* UINT64_* INTPTR_M* \
    UINTPTR_MAX INTMAX_* UINTMAX_* SIZE_MAX PTRDIFF_M* true false bool NULL offsetof size_t ptrdiff_t intptr_t uintptr_t \
    int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t";

/// Something that Frama-C worked out, with a condition in C that holds if the compiler agrees.
#[derive(Debug, Clone, Deserialize)]
pub struct Fact {
    function: Option<String>,
    place: Option<Place>,
    about: String,
    claim: String,
    condition: String,
    /// It counts only if the unit uses `offsetof` or `alignof`.
    folded: bool,
    /// Frama-C may well be wrong about it.
    is_doubtful: bool,
}

impl Fact {
    /// What it comes to when no compiler has confirmed it.
    pub fn unconfirmed(&self) -> Option<Doubt> {
        let why =
            format!("no real compiler confirms how the packed or aligned bit-fields of {} are laid out", self.about);
        let doubt = Doubt::new(&self.about, why, "Name the real compiler with --cc, or justify this id.");
        self.is_doubtful.then(|| Doubt { place: self.place.clone(), ..doubt })
    }
}

/// What to ask the compiler about one unit.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Questions {
    branches: bool,
    /// For each assertion in the unit's probe, what its failure means.
    assertions: Vec<Vec<Doubt>>,
    /// One of its files has a line directive, which hides the branches that were taken.
    is_renumbered: bool,
}

/// The compiler's messages about one unit. `Err` holds the reason why it gave none.
type Answer = std::result::Result<String, String>;

pub struct Load<'a> {
    pub choice: &'a Choice,
    pub units: &'a [Unit],
    pub functions: &'a [Defined],
    /// Where the plug-in left our preprocessor's output.
    pub dir: &'a Path,
    pub texts: &'a [(&'a str, &'a [u8])],
}

fn file_of(dir: &Path, unit: usize, ending: &str) -> PathBuf {
    dir.join(format!("unit{unit}{ending}"))
}

impl Load<'_> {
    fn outlines(&self) -> BTreeMap<&str, Outline> {
        self.texts.iter().map(|(name, text)| (*name, Outline::new(text))).collect()
    }

    pub fn trace(&self, unit: usize, ending: &str, outlines: &BTreeMap<&str, Outline>) -> Result<Trace> {
        let output = std::fs::read(file_of(self.dir, unit, ending));
        Ok(Trace::new(&output.map_err(|error| Failure::io("read the preprocessor's output", error))?, outlines))
    }

    fn function_at(&self, file: &str, line: u32) -> Option<String> {
        project::function_at(self.functions, file, line).map(|function| function.name.clone())
    }

    /// About a conditional directive and all that it governs.
    pub fn at_group(&self, file: &str, outline: &Outline, group: usize, why: String, instead: &str) -> Doubt {
        let group = &outline.groups[group];
        let text = self
            .texts
            .iter()
            .find(|(name, _)| *name == file)
            .map_or(&[][..], |(_, text)| &text[group.governed.clone()]);
        let text = String::from_utf8_lossy(text);
        Doubt {
            function: self.function_at(file, group.line).filter(|_| !group.spreads),
            subject: Some(sha256(words::one_line(&text))),
            ..Doubt::new(&words::clip(text.lines().next().unwrap_or(file), 200), why, instead)
                .at(file, group.line.max(1))
        }
    }

    /// Each wanted word that the unit's code may expand to, with its first place in each function of each file.
    pub fn uses<'a>(
        &self,
        trace: &'a Trace,
        outlines: &'a BTreeMap<&str, Outline>,
        is_wanted: impl Fn(&str) -> bool,
    ) -> Vec<(&'a str, Option<String>, Place)> {
        let (mut uses, mut reached) = (BTreeMap::new(), BTreeMap::new());
        for file in trace.taken.keys() {
            let outline = &outlines[file.as_str()];
            for (word, line, group) in &outline.words {
                let wanted = || trace.reach(word).into_iter().filter(|name| is_wanted(name)).collect::<Vec<_>>();
                for name in
                    reached.entry(word).or_insert_with(wanted).iter().filter(|_| !trace.skipped(file, outline, *group))
                {
                    uses.entry((*name, self.function_at(file, *line), file)).or_insert(*line);
                }
            }
        }
        uses.into_iter()
            .map(|((name, function, file), line)| (name, function, Place { file: file.clone(), line }))
            .collect()
    }

    /// Static assertions, each with what its failure means.
    fn assertions(
        &self,
        trace: &Trace,
        outlines: &BTreeMap<&str, Outline>,
        facts: &[Fact],
        is_renumbered: bool,
    ) -> BTreeMap<(String, String), Vec<Doubt>> {
        let mut assertions = BTreeMap::<_, Vec<_>>::new();
        let mut add = |guard: String, Fact { function, place, about, claim, condition, .. }: Fact| {
            if self.choice.compiler_is_named || !is_listed(SETTLED, &about) {
                let why = format!("in the analysis {about} {claim}, and the real compiler disagrees");
                let doubt = Doubt { function, place, ..Doubt::new(&about, why, AVOID) };
                assertions.entry((guard, condition)).or_default().push(doubt);
            }
        };
        let is_libcs = |name: &str| trace.macros.get(name).is_some_and(|found| found.source == Source::Library);
        // The real library defines these, and a macro can test one without `#if`.
        let is_absent = |name: &str| is_listed("__USE_* __GLIBC_*", name) && !trace.macros.contains_key(name);
        let uses =
            self.uses(trace, outlines, |name| is_listed(LAYOUT_WORDS, name) || is_libcs(name) || is_absent(name));
        let uses_layout = uses.iter().any(|(word, ..)| is_listed(LAYOUT_WORDS, word));
        for (name, function, place) in uses {
            let Some(value) = trace.constant(name).or(is_absent(name).then(|| "0".into())) else { continue };
            let condition = format!(
                "__builtin_constant_p({name}) ? ({name}) == ({value}) && sizeof(+({name})) == sizeof(+({value})) \
                 && (({name}) * 0 - 1 < 0) == (({value}) * 0 - 1 < 0) : 0"
            );
            let (about, claim, place) = (name.to_owned(), format!("is {value}"), Some(place));
            add(
                format!("defined {name}"),
                Fact { function, place, about, claim, condition, folded: false, is_doubtful: false },
            );
        }
        let is_here = |fact: &&Fact| {
            is_renumbered || fact.place.as_ref().is_none_or(|place| trace.taken.contains_key(&place.file))
        };
        for fact in facts.iter().filter(is_here).filter(|fact| uses_layout || !fact.folded) {
            add("1".into(), fact.clone());
        }
        assertions
    }

    /// Also writes each unit's probe.
    pub fn questions(&self, facts: &[Fact]) -> Result<Vec<Questions>> {
        let outlines = self.outlines();
        let of_unit = |(index, unit): (usize, &Unit)| {
            if self.choice.profile(&unit.build).compiler.is_none() {
                return Ok(Questions::default());
            }
            let trace = self.trace(index, ".i", &outlines)?;
            let files = || trace.taken.keys().map(|file| &outlines[file.as_str()]);
            let is_renumbered = files().any(|outline| outline.is_renumbered);
            let branches = files().flat_map(|outline| &outline.groups).any(Group::may_differ);
            let assertions = self.assertions(&trace, &outlines, facts, is_renumbered);
            let lines = assertions.keys().enumerate().map(|(number, (guard, condition))| {
                format!("#if {guard}\n__extension__ _Static_assert({condition}, \"fact {number}.\");\n#endif\n")
            });
            std::fs::write(
                file_of(self.dir, index, ".probe.c"),
                format!("#undef _Static_assert\n{}", lines.collect::<String>()),
            )
            .map_err(|error| Failure::io("write a probe for the compiler", error))?;
            Ok(Questions { branches, assertions: assertions.into_values().collect(), is_renumbered })
        };
        self.units.iter().enumerate().map(of_unit).collect()
    }

    fn other_branches(&self, unit: usize, outlines: &BTreeMap<&str, Outline>) -> Result<Vec<Doubt>> {
        let (ours, real) = (self.trace(unit, ".i", outlines)?, self.trace(unit, ".real.i", outlines)?);
        let mut doubts = Vec::new();
        for file in ours.taken.keys().chain(real.taken.keys()).collect::<BTreeSet<_>>() {
            let outline = &outlines[file.as_str()];
            let count = |trace: &Trace, group: usize| trace.taken.get(file).map_or(0, |counts| counts[group]);
            let mut reported = BTreeSet::new();
            for group in (0..outline.groups.len()).filter(|&group| count(&ours, group) != count(&real, group)) {
                let head = |group: usize| outline.chain(group).last().unwrap_or(group);
                if outline.enclosing(group).all(|outer| !reported.contains(&head(outer))) {
                    reported.insert(head(group));
                    let why = match group == 0 || outline.groups[group].is_guard {
                        true => format!("the real compiler and the analysis do not both read {file}, or not as often"),
                        false => "the real compiler takes another branch here than the analysis".to_owned(),
                    };
                    doubts.push(self.at_group(file, outline, head(group), why, AVOID));
                }
            }
        }
        for file in real.strangers.iter().filter(|file| !file.starts_with("/usr/")) {
            doubts.push(Doubt::new(file, format!("the real compiler reads {file}, and the analysis does not"), AVOID));
        }
        Ok(doubts)
    }

    /// Compares the branches that were asked about, and leaves what no compiler confirmed to the built-in tables.
    pub fn review(&self, answers: &Answers) -> Result<Vec<Doubt>> {
        let (outlines, mut doubts) = (self.outlines(), Vec::new());
        if !answers.unconfirmed.is_empty() {
            doubts = unconfirmed::doubts(self, &outlines, &answers.unconfirmed)?;
        }
        for unit in &answers.preprocessed {
            doubts.extend(self.other_branches(*unit, &outlines)?);
        }
        Ok(doubts)
    }
}

/// Assertions fail with an error each, so only a run that stops early, or whose messages are cut, is no answer.
fn run(compiler: &Path, task: Task, output: &Path, flags: &[String]) -> Step<Answer> {
    let asserts = task == Task::Compile;
    Step::run(preprocessor::program(compiler, task, output, flags), COMPILER_LIMIT).finally(move |_, output| {
        Ok(done(output.map_err(|failure| failure.message).and_then(|output| {
            let first = |part: &str| output.stderr.lines().find(|line| line.contains(part));
            let stop = ["fatal error: ", "internal compiler error", "bytes left out]"].into_iter().find_map(first);
            let is_answer =
                output.succeeded() || (asserts && output.exit == Exit::Status(1) && first("error: ").is_some());
            match stop {
                None if is_answer => Ok(output.stderr.clone()),
                _ => Err(words::clip(stop.or(first("error: ")).unwrap_or("it failed"), 300)),
            }
        })))
    })
}

/// What the compiler's answers come to.
#[derive(Debug, Clone, Default)]
pub struct Answers {
    pub doubts: Vec<Doubt>,
    /// The units whose output is there to compare.
    pub preprocessed: Vec<usize>,
    /// The units that the compiler cannot vouch for in full, each with whether it was silent about it.
    pub unconfirmed: Vec<(usize, bool)>,
    /// The compiler that answered for every unit.
    pub confirmed_by: Option<String>,
}

pub fn ask(choice: &Choice, units: &[Unit], dir: &Path, questions: Vec<Questions>) -> Step<Answers> {
    let of_unit = |(index, (unit, questions)): (usize, (&Unit, &Questions))| {
        let Some((compiler, flags)) = &choice.profile(&unit.build).compiler else { return done(None) };
        let probe = file_of(dir, index, ".probe.c");
        // Code that tests __FRAMAC__ has an entry of its own.
        let command = |task: Task, ending: &str, more: &[&str]| {
            let common = ["-w", "-D__FRAMAC__", "-I.", "-x", "c"].iter().chain(more).map(|word| (*word).to_owned());
            let flags: Vec<String> = flags.iter().chain(&unit.flags).cloned().chain(common).collect();
            run(compiler, task, &file_of(dir, index, ending), &flags)
        };
        let brief = match choice.profile(&unit.build).macros.contains_key("__clang__") {
            true => "-ferror-limit=0",
            false => "-fno-diagnostics-show-caret",
        };
        let preprocess = questions.branches.then(|| command(Task::Preprocess, ".real.i", &["-C", "-dD", &unit.file]));
        let assert = (!questions.assertions.is_empty())
            .then(|| command(Task::Compile, ".probe.i", &[brief, "-include", &unit.file, &probe.to_string_lossy()]));
        sequence([preprocess, assert].map(|step| step.unwrap_or_else(|| done(Ok(String::new())))))
            .map(|_, both| Ok(Some(both)))
    };
    let steps: Vec<Step<Option<Vec<Answer>>>> = units.iter().zip(&questions).enumerate().map(of_unit).collect();
    let name = choice.profiles[0]
        .compiler
        .as_ref()
        .and_then(|(path, _)| Some(path.file_name()?.to_string_lossy().into_owned()));
    let (is_named, is_host) = (choice.compiler_is_named, choice.is_host);
    let files: Vec<_> = units.iter().map(|unit| paths::shown(&unit.file)).collect();
    sequence(steps).map(move |_, replies| {
        let mut answers = Answers { confirmed_by: name, ..Answers::default() };
        for (index, (questions, reply)) in questions.into_iter().zip(replies).enumerate() {
            let mut is_silent = false;
            match reply.as_deref() {
                Some([Ok(_), Ok(messages)]) => {
                    answers.preprocessed.extend(questions.branches.then_some(index));
                    let errors: Vec<&str> = messages.lines().filter(|line| line.contains("error: ")).collect();
                    let has_failed =
                        |number: usize| errors.iter().any(|line| line.contains(&format!("fact {number}.")));
                    let failed = questions.assertions.into_iter().enumerate().filter(|(number, _)| has_failed(*number));
                    answers.doubts.extend(failed.flat_map(|(_, doubts)| doubts));
                }
                Some([Err(error), _] | [_, Err(error)]) if is_named => {
                    let why = format!("--cc cannot compile {}, so nothing is confirmed: {error}", files[index]);
                    let doubt = Doubt::new(&files[index], why, "Give the flags that it needs, or justify this id.");
                    answers.doubts.push(doubt);
                    answers.confirmed_by = None;
                }
                _ => (is_silent, answers.confirmed_by) = (true, None),
            }
            if is_silent || questions.is_renumbered || !is_host {
                answers.unconfirmed.push((index, is_silent));
            }
        }
        Ok(answers)
    })
}
