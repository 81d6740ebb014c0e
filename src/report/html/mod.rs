//! A result as one page, with no script and nothing to fetch.

mod listing;
mod markup;

use super::check::{CheckResult, Detail};
use super::remarks;
use super::standing::{Standing, Standings, tool_versions};
use crate::plan::Level;
use crate::present::Entry;
use crate::session::analysis::Run;
use crate::verdict::Verdict;
use crate::words::{self, count};
use listing::{Listings, badge, code_badge, goal_note};
use markup::{Html, list, section, table, text};

const HEAD: &str = concat!(
    "<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n",
    "<style>\n",
    include_str!("page.css"),
    "</style>\n"
);

fn code(content: impl std::fmt::Display) -> Html {
    text(content).within("code")
}

fn header(result: &CheckResult, standings: &Standings, verdict: &str, subject: &str) -> Html {
    let promise = match result.level {
        Level::Full => "Every function in scope terminates, has no runtime error and meets its contract",
        Level::Safety => "No function in scope has a runtime error or breaks an annotation, for any allowed input",
        Level::Program => "No execution from the entry point has a runtime error or breaks an annotation",
    };
    let meaning = match (result.verdict.passes(), result.justified.len()) {
        (false, _) => {
            let goal = Verdict::passing(result.level).word();
            format!("{} to resolve before this code is {goal}.", count(result.incomplete.len(), "problem"))
        }
        (true, 0) => format!("{promise}, given the assumptions below."),
        (true, justified) => {
            format!("{promise}, given the assumptions and {} below.", count(justified, "justification"))
        }
    } + &format!(" Level: {}.", result.level.word());
    let tally = Standing::ALL.into_iter().filter_map(|wanted| {
        let goals = standings.goals.iter().filter(|(_, standing)| *standing == wanted).count();
        (goals > 0).then(|| badge(wanted) + text(format!("{}: {}", count(goals, "goal"), wanted.meaning())))
    });
    let title = (text(verdict).classed("span", "verdict") + text(" ") + text(subject)).within("h1");
    (title + text(meaning).within("p") + list(tally)).classed("header", verdict)
}

fn entry_card(entry: &Entry, listings: &Listings) -> Html {
    let function = entry.function.as_ref().map(|name| text(" in ") + code(name)).unwrap_or_default();
    let line =
        entry.place.as_ref().and_then(|place| listings.line(place)).map(|(_, line)| words::clip(line.trim(), 200));
    let detail = |(title, content): (&'static str, String)| match title {
        "Justified" => ("Justification", Some(text(content).within("strong"))),
        "Hint" | "Explains" | "Unmatched reason" => (title, Some(text(content))),
        _ => (title, Some(code(content))),
    };
    let facts = [("Source", line.map(code))].into_iter().chain(remarks::of_entry(entry).into_iter().map(detail));
    let heading = (code_badge(entry) + listings.link(entry.place.as_ref()) + function).within("p");
    (heading + text(&entry.reason).within("p") + definitions(facts)).within("article")
}

fn definitions<'a>(facts: impl IntoIterator<Item = (&'a str, Option<Html>)>) -> Html {
    let pair = |(name, value): (&str, Option<Html>)| Some(text(name).within("dt") + value?.within("dd"));
    facts.into_iter().filter_map(pair).collect::<Html>().within("dl")
}

fn functions(result: &CheckResult, standings: &Standings, listings: &Listings) -> Html {
    let rows = standings.functions.iter().map(|function| {
        let name = Some(&function.facts.name);
        let goals = || standings.goals.iter().filter(|(goal, _)| goal.function.as_ref() == name);
        let entries = |entries: &[Entry]| text(entries.iter().filter(|entry| entry.function.as_ref() == name).count());
        [
            code(&function.facts.name),
            badge(function.standing),
            listings.link(function.facts.place.as_ref()),
            text(goals().count()),
            text(goals().filter(|(goal, _)| goal.is_open()).count()),
            entries(&result.incomplete),
            entries(&result.justified),
        ]
    });
    table(["Function", "Status", "Place", "Goals", "Open goals", "Problems", "Justified"], rows)
}

fn properties(result: &CheckResult) -> Html {
    // The instances of a property are goals like others, and may follow from any that is open.
    let worth = match (result.verdict.passes(), result.justified.is_empty()) {
        (false, _) => Standing::Conditional,
        (true, false) => Standing::Assumed,
        (true, true) => Standing::Proved,
    };
    let rows = result.properties.iter().map(|property| {
        let open = if property.conditional { Standing::Conditional } else { Standing::Open };
        let premises = list(property.rests_on.iter().map(|premise| text(premise.to_string())));
        [code(&property.name), text(&property.kind), badge(if property.is_proved() { worth } else { open }), premises]
    });
    table(["Property", "Kind", "Status", "Holds if"], rows)
}

fn assumptions(result: &CheckResult, listings: &Listings) -> Html {
    let justified: Html = result.justified.iter().map(|entry| entry_card(entry, listings)).collect();
    let all = justified + list(remarks::on_scope(result).into_iter().chain(remarks::warnings(result)).map(text));
    if all.is_empty() && result.run.is_some() {
        text("Nothing is justified, and no contract of libc is used.").within("p")
    } else {
        all
    }
}

fn annotations(run: &Run) -> Html {
    let rows = run
        .plan
        .annotations
        .iter()
        .map(|entry| [code(&entry.function), code(entry.annotation.clause().unwrap_or_default())]);
    table(["Function", "Annotation"], rows)
}

fn inputs(run: &Run) -> Html {
    let (receipt, options) = (&run.receipt, &run.receipt.subject.load.options);
    let joined =
        |items: Option<&Vec<String>>| items.filter(|items| !items.is_empty()).map(|items| code(items.join(" ")));
    let facts = [
        (
            "Scope",
            joined(Some(&receipt.subject.scope.targets))
                .map_or(text("every function"), |names| names + text(", with callees"))
                .into(),
        ),
        ("Target", receipt.subject.target.as_ref().map(|target| code(target.to_string()))),
        ("Excluded files", joined(options.exclude.as_ref())),
        ("Defines", joined(options.defines.as_ref())),
        ("Include paths", joined(options.include_paths.as_ref())),
        ("Forced includes", joined(options.force_includes.as_ref())),
        (
            "WP",
            receipt.wp.as_ref().map(|wp| {
                text(format!("model {}, {} s for each goal and prover", wp.model, wp.timeout_ms as f64 / 1000.0))
            }),
        ),
        ("Proof cache", Some(text(format!("{:?}", receipt.cache)))),
        ("Receipt", Some(code(&receipt.sha256))),
        ("Result digest", Some(code(&receipt.result_sha256))),
    ];
    let files = receipt.subject.sources.iter().chain(&receipt.subject.automaton);
    definitions(facts) + table(["File", "SHA-256"], files.map(|file| [text(&file.path), code(&file.sha256)]))
}

fn shown_files(result: &CheckResult) -> Vec<String> {
    match &result.run {
        Some(run) => {
            let database = run.project.spec.options.compilation_database.as_ref();
            run.project.sources.iter().map(|source| source.file.clone()).filter(|file| Some(file) != database).collect()
        }
        None => result.incomplete.iter().filter_map(|entry| Some(entry.place.as_ref()?.file.clone())).collect(),
    }
}

pub fn render(result: &CheckResult, frama_c: Option<&str>, source: impl Fn(&str) -> Option<String>) -> String {
    let (run, files) = (result.run.as_deref(), shown_files(result));
    let subject = words::some_of(result.reload.as_ref().map_or(&files, |reload| &reload.files), 3);
    let listings = Listings(files.iter().map(|file| (file.clone(), source(file))).collect());
    let standings = run.map(Standings::of).unwrap_or_default();
    let verdict = result.verdict.word();
    let unlisted =
        standings.goals.iter().filter(|(goal, _)| goal.place.as_ref().and_then(|place| listings.line(place)).is_none());
    let problems = result.problems();
    let cards =
        |new| problems.iter().filter(|it| result.is_new(it) == new).map(|it| entry_card(it, &listings)).collect();
    let entries = problems.iter().chain(&result.justified);
    let tools = [(env!("CARGO_PKG_NAME"), env!("CARGO_PKG_VERSION"))].into_iter().chain(tool_versions(run, frama_c));
    let body = [
        header(result, &standings, verdict, &subject),
        section("Functions", functions(result, &standings, &listings)),
        section("New problems", cards(true)),
        section("Problems", cards(false)),
        section("Notes", result.notes.iter().map(|entry| entry_card(entry, &listings)).collect()),
        section("Properties", properties(result)),
        section("Assumptions", assumptions(result, &listings)),
        section("Not checked", list(result.not_checked.iter().map(text))),
        section("Annotations that are not in the source", run.map(annotations).unwrap_or_default()),
        section("Source", listings.render(entries, &standings.goals, result.detail == Detail::Full)),
        section("Goals with no line above", list(unlisted.map(goal_note))),
        section("Tools", table(["Tool", "Version"], tools.map(|(name, version)| [text(name), text(version)]))),
        section("Inputs", run.map(inputs).unwrap_or_default()),
    ];
    let head = Html::literal(HEAD) + text(format!("{verdict}: {subject}")).within("title");
    let page = head.within("head") + body.into_iter().collect::<Html>().within("main").within("body");
    format!("<!DOCTYPE html>\n{}\n", page.within_with("html", &[("lang", "en")]))
}
