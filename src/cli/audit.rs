//! The `audit` command.

use super::parse::Arguments;
use super::{FAILED, Format, SUCCESS, complete, print};
use crate::evidence::audit::{Audit, Options, audit};
use crate::evidence::is_sha256;
use crate::evidence::store::StateDir;
use crate::failure::{Failure, Result};
use crate::session::Runtime;
use crate::session::saved_work::read_file;
use crate::step::to_json;
use crate::{log_commands, paths, words};

fn text(report: &Audit) -> String {
    let mut lines: Vec<String> = report.differences.iter().map(|difference| format!("differs: {difference}")).collect();
    let notes = report.environment_differences.iter().chain(&report.goal_differences);
    lines.extend(notes.map(|difference| format!("note: {difference}")));
    for entry in &report.justified {
        let (clause, reason) =
            (entry.clause.as_deref().unwrap_or_default(), entry.justification.as_deref().unwrap_or_default());
        lines.push(format!("justified: {} {clause}: {reason}", entry.code.name()));
    }
    lines.extend(report.assumptions.iter().map(|assumption| format!("assumed: {assumption}")));
    lines.extend(report.excluded.iter().map(|pattern| format!("excluded: {pattern}")));
    lines.extend((report.injected_annotations > 0).then(|| {
        format!("note: {} not in the sources", words::count(report.injected_annotations, "injected annotation"))
    }));
    lines.push(match (report.passed, report.verdict) {
        (true, Some(verdict)) => {
            format!("audit passed: the replay is {} too", to_json(&verdict).get().trim_matches('"'))
        }
        _ => "audit failed".into(),
    });
    lines.iter().map(|line| words::printable(line).replace('\n', "\\n") + "\n").collect()
}

pub fn run(arguments: &Arguments, runtime: &mut Runtime) -> Result<u8> {
    let (name, format) = (&arguments.operands[0], Format::of(arguments)?);
    if !matches!(format, Format::Json | Format::Text) {
        return Err(Failure::argument("--format: an audit has json and text"));
    }
    let read = match is_sha256(name) {
        true => read_file(&StateDir::open()?.path(&format!("receipts/{name}.json"))),
        false => paths::read_regular(name),
    };
    let bytes = read.map_err(|error| Failure::argument(format!("cannot read the receipt {name}: {error}")))?;
    let options = Options { own_justifications: arguments.has("justify"), plain: arguments.has("plain") };
    let replay = audit(&mut runtime.state, &bytes, options)?;
    let report = complete(runtime, replay)?;
    print(&if format == Format::Json {
        log_commands::in_json(&format!("{}\n", to_json(&report)))
    } else {
        text(&report)
    })?;
    Ok(if report.passed { SUCCESS } else { FAILED })
}
