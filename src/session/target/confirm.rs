//! Has the real compiler confirm what the analysis takes for granted. It preprocesses and compiles; nothing is run.

use super::Doubt;
use super::choice::{COMPILER_LIMIT, Choice, Profile};
use super::flags::is_listed;
use super::known_macros::{Knowledge, SETTLED, is_guessed, users_own};
use super::outline::Outline;
use super::trace::{Source, Trace};
use crate::digest::sha256;
use crate::facts::{Defined, Place};
use crate::failure::{Failure, Result};
use crate::session::arguments::FILE_MACROS;
use crate::session::options::Unit;
use crate::session::preprocessor::{self, Task};
use crate::session::{Step, project};
use crate::step::{Exit, done, sequence};
use crate::{paths, words};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

const LAYOUT_WORDS: &str = "offsetof __builtin_offsetof alignof _Alignof __alignof __alignof__";
const AVOID: &str = "Avoid depending on it, or justify this id.";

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
}

/// What to ask the compiler about one unit.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Questions {
    branches: bool,
    /// For each assertion in the unit's probe, what its failure means.
    assertions: Vec<Vec<Doubt>>,
    /// They stand if no compiler answers.
    unknown_macros: Vec<Doubt>,
    /// They stand whatever a compiler answers.
    unconfirmable: Vec<Doubt>,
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

    fn trace(&self, unit: usize, ending: &str, outlines: &BTreeMap<&str, Outline>) -> Result<Trace> {
        let output = std::fs::read(file_of(self.dir, unit, ending));
        Ok(Trace::new(&output.map_err(|error| Failure::io("read the preprocessor's output", error))?, outlines))
    }

    fn function_at(&self, file: &str, line: u32) -> Option<String> {
        project::function_at(self.functions, file, line).map(|function| function.name.clone())
    }

    /// About a conditional directive and all that it governs.
    fn at_group(&self, file: &str, outline: &Outline, group: usize, why: String, instead: &str) -> Doubt {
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

    fn unknown_macros(&self, knowledge: &Knowledge, outlines: &BTreeMap<&str, Outline>) -> Vec<Doubt> {
        let (trace, mut doubts) = (knowledge.trace, Vec::new());
        for (file, taken) in &trace.taken {
            let outline = &outlines[file.as_str()];
            let is_read_once = !outline.is_renumbered
                && taken.iter().all(|count| *count <= 1)
                && taken.iter().take(2).any(|count| *count == 1);
            for (index, group) in
                outline.groups.iter().enumerate().filter(|(_, group)| group.matters && !group.is_guard)
            {
                let is_preempted = is_read_once && outline.chain(index).skip(1).any(|earlier| taken[earlier] > 0);
                if is_preempted || trace.skipped(file, outline, group.parent) {
                    continue;
                }
                if let Some(name) = knowledge.unknown_in(&group.test) {
                    let why = format!(
                        "this condition depends on {name}, and what the target's compiler makes of that is not known"
                    );
                    let instead = match outline.is_renumbered {
                        true => {
                            "A compiler can confirm it once this file has no #line. Remove those, or justify this id."
                        }
                        false => "Name the real compiler with --cc, or justify this id.",
                    };
                    doubts.push(self.at_group(file, outline, index, why, instead));
                }
            }
        }
        doubts
    }

    /// Each wanted word that the unit's code may expand to, with its first place in each function of each file.
    fn uses<'a>(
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

    /// Code that holds the value of a predefined macro which the build may set otherwise.
    fn unknown_values(
        &self,
        unit: &Unit,
        profile: &Profile,
        trace: &Trace,
        outlines: &BTreeMap<&str, Outline>,
    ) -> Vec<Doubt> {
        // A header's name depends on how the command spells the directory that it is found in.
        let is_named = |file: &str| {
            unit.build.compiler.is_empty()
                || (unit.name.is_some() && file == paths::shown(&unit.file) && !outlines[file].is_renumbered)
        };
        let uses = self.uses(trace, outlines, |name| FILE_MACROS.contains(&name) || is_guessed(name, profile));
        let unknown =
            uses.into_iter().filter(|(name, _, place)| !(FILE_MACROS.contains(name) && is_named(&place.file)));
        let doubt = |(name, function, place)| {
            let why = format!("this code depends on {name}, and the value that the build gives it is not known");
            Doubt { function, place: Some(place), ..Doubt::new(name, why, AVOID) }
        };
        unknown.map(doubt).collect()
    }

    /// Static assertions, each with what its failure means.
    fn assertions(
        &self,
        trace: &Trace,
        outlines: &BTreeMap<&str, Outline>,
        facts: &[Fact],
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
        let uses = self.uses(trace, outlines, |name| is_listed(LAYOUT_WORDS, name) || is_libcs(name));
        let uses_layout = uses.iter().any(|(word, ..)| is_listed(LAYOUT_WORDS, word));
        for (name, function, place) in uses {
            let Some(value) = trace.constant(name) else { continue };
            let condition = format!(
                "__builtin_constant_p({name}) ? ({name}) == ({value}) && sizeof(+({name})) == sizeof(+({value})) \
                 && (({name}) * 0 - 1 < 0) == (({value}) * 0 - 1 < 0) : 0"
            );
            let (about, claim, place) = (name.to_owned(), format!("is {value}"), Some(place));
            add(format!("defined {name}"), Fact { function, place, about, claim, condition, folded: false });
        }
        let is_renumbered = trace.taken.keys().any(|file| outlines[file.as_str()].is_renumbered);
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
        let users_own = users_own(outlines.values());
        let of_unit = |(index, unit): (usize, &Unit)| {
            let (profile, trace) = (self.choice.profile(&unit.build), self.trace(index, ".i", &outlines)?);
            let unknown_macros =
                self.unknown_macros(&Knowledge { profile, trace: &trace, users_own: &users_own }, &outlines);
            let is_unconfirmable = |doubt: &Doubt| {
                profile.is_other_version() || doubt.place.as_ref().is_some_and(|at| outlines[&*at.file].is_renumbered)
            };
            let (mut unconfirmable, unknown_macros): (Vec<_>, _) =
                unknown_macros.into_iter().partition(is_unconfirmable);
            unconfirmable.extend(self.unknown_values(unit, profile, &trace, &outlines));
            if profile.compiler.is_none() {
                return Ok(Questions { unknown_macros, unconfirmable, ..Questions::default() });
            }
            let mut groups = trace.taken.keys().flat_map(|file| &outlines[file.as_str()].groups);
            let branches = groups.any(|group| group.matters && !group.is_guard);
            let assertions = self.assertions(&trace, &outlines, facts);
            let lines = assertions.keys().enumerate().map(|(number, (guard, condition))| {
                format!("#if {guard}\n__extension__ _Static_assert({condition}, \"fact {number}.\");\n#endif\n")
            });
            std::fs::write(
                file_of(self.dir, index, ".probe.c"),
                format!("#undef _Static_assert\n{}", lines.collect::<String>()),
            )
            .map_err(|error| Failure::io("write a probe for the compiler", error))?;
            Ok(Questions { branches, assertions: assertions.into_values().collect(), unknown_macros, unconfirmable })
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

    /// The units whose branches were asked about are compared.
    pub fn compare(&self, units: &[usize]) -> Result<Vec<Doubt>> {
        let outlines = self.outlines();
        let doubts: Result<Vec<_>> = units.iter().map(|unit| self.other_branches(*unit, &outlines)).collect();
        doubts.map(|doubts| doubts.concat())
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
#[derive(Debug, Default)]
pub struct Answers {
    pub doubts: Vec<Doubt>,
    /// The units whose output is there to compare.
    pub preprocessed: Vec<usize>,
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
    let (is_named, files): (_, Vec<_>) =
        (choice.compiler_is_named, units.iter().map(|unit| paths::shown(&unit.file)).collect());
    sequence(steps).map(move |_, replies| {
        let mut answers = Answers { confirmed_by: name, ..Answers::default() };
        for (index, (questions, reply)) in questions.into_iter().zip(replies).enumerate() {
            answers.doubts.extend(questions.unconfirmable);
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
                _ => {
                    answers.doubts.extend(questions.unknown_macros);
                    answers.confirmed_by = None;
                }
            }
        }
        Ok(answers)
    })
}
