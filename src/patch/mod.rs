//! Turns journal entries into insertions in the user's own text. Nothing is ever rewritten or removed, so comments,
//! macros, layout, encoding and line ends stay. Pure.

mod clauses;
pub mod diff;
mod outline;
mod render;

use crate::c_text::{Kind, Token, tokens};
use crate::facts::Place;
use crate::plan::annotation::{Annotation, Entry, GhostOp};
use crate::session::journal::{Fit, Position, Side};
use crate::words;
use clauses::Clause;
use diff::Insertion;
use outline::{Declaration, Outline, Statement};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// A function that has entries.
pub struct Target<'a> {
    pub name: &'a str,
    /// As the source spells it.
    pub source_name: &'a str,
    pub place: &'a Place,
    pub entries: Vec<(&'a Entry, &'a Fit)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct ContractChange {
    pub function: String,
    #[serde(flatten)]
    pub place: Place,
    pub existing: String,
    pub added: Vec<String>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Patch {
    pub insertions: BTreeMap<String, Vec<Insertion>>,
    pub contract_changes: Vec<ContractChange>,
}

/// Where a new contract goes when the function has a prototype in a header.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Home {
    Header,
    Definition,
}

struct File<'a> {
    name: &'a str,
    text: &'a [u8],
    outline: Outline<'a>,
    is_writable: bool,
}

impl File<'_> {
    fn newline(&self) -> &'static str {
        match self.text.iter().position(|&byte| byte == b'\n') {
            Some(at) if at > 0 && self.text[at - 1] == b'\r' => "\r\n",
            None if self.text.contains(&b'\r') => "\r",
            _ => "\n",
        }
    }

    /// The offset of the line's start, and its indentation.
    fn line_at(&self, offset: usize) -> (usize, String) {
        let start = self.text[..offset].iter().rposition(|byte| b"\r\n".contains(byte)).map_or(0, |at| at + 1);
        let start = if start == 0 && self.text.starts_with(b"\xEF\xBB\xBF") { 3 } else { start };
        (
            start,
            self.text[start..].iter().take_while(|byte| b" \t".contains(byte)).map(|&byte| char::from(byte)).collect(),
        )
    }

    /// An annotation before the token: on lines of its own if the token starts its line, and otherwise in line.
    fn before(&self, token: &Token, extra_indent: &str, lines: &[String]) -> Insertion {
        let (start, indent) = self.line_at(token.span.start);
        if start + indent.len() < token.span.start {
            return Insertion {
                offset: token.span.start,
                text: format!("/*@ {} */ ", words::one_line(&lines.join(" "))),
            };
        }
        let (newline, indent) = (self.newline(), indent + extra_indent);
        Insertion {
            offset: start,
            text: format!("{indent}/*@ {} */{newline}", lines.join(&format!("{newline}{indent}    "))),
        }
    }

    /// Into the annotation that is there, or else a new one.
    fn annotate(&self, existing: Option<&Token>, token: &Token, added: Vec<Clause>) -> Vec<Insertion> {
        match existing {
            Some(comment) => clauses::merge(comment, &self.line_at(comment.span.start).1, self.newline(), added),
            None => vec![self.before(token, "", &clauses::lines(added))],
        }
    }
}

struct Planner<'a> {
    files: Vec<File<'a>>,
    home: Home,
    patch: Patch,
}

type Site<'a> = (&'a File<'a>, &'a Declaration);

fn rename(text: &str, from: &[Option<String>], to: &[Option<String>]) -> String {
    let (mut renamed, mut copied, all) = (String::new(), 0, tokens(text.as_bytes()));
    for (index, token) in all.iter().enumerate().filter(|(_, token)| token.kind == Kind::Word) {
        let is_member = text[..token.span.start].ends_with('\\')
            || (index > 0
                && (text[..all[index - 1].span.end].ends_with("->")
                    || (all[index - 1].is(".") && !text[..all[index - 1].span.end].ends_with(".."))));
        let new = from
            .iter()
            .zip(to)
            .find(|(old, _)| old.as_deref() == Some(&*token.text()))
            .and_then(|(_, new)| new.as_ref());
        if let Some(new) = new.filter(|_| !is_member) {
            renamed += &text[copied..token.span.start];
            renamed += new;
            copied = token.span.end;
        }
    }
    renamed + &text[copied..]
}

fn statement<'a>(
    statements: &'a [Statement],
    file: &File,
    position: &Position,
    wants_loop: bool,
) -> Option<&'a Statement> {
    let line = position.place.as_ref().filter(|place| place.file == file.name)?.line;
    let on_line: Vec<&Statement> =
        statements.iter().filter(|found| file.outline.token(found.start).line == line).collect();
    let loops: Vec<&Statement> = on_line.iter().copied().filter(|found| found.is_loop).collect();
    // A macro on the line can stand for any number of statements.
    let found = match (on_line.len() == position.of || position.rank == 0, loops.as_slice()) {
        (true, _) => on_line.get(position.rank).copied(),
        (false, [only]) if wants_loop => Some(*only),
        (false, _) => None,
    };
    found.filter(|found| found.is_loop || !wants_loop)
}

fn in_body(file: &File, definition: &Declaration, target: &Target) -> Result<Vec<Insertion>, String> {
    let (statements, end) = file.outline.statements(definition);
    let (mut before, mut loops) = (Vec::new(), BTreeMap::<usize, Vec<Clause>>::new());
    let mut entries: Vec<_> = target.entries.iter().filter(|(entry, _)| entry.anchor.is_some()).collect();
    entries.sort_by_key(|(entry, _)| !entry.annotation.is_ghost());
    for (entry, fit) in entries {
        let at = fit.place.as_ref().map(|place| format!(" at {place}")).unwrap_or_default();
        let nowhere = |why: &str| format!("{} cannot be placed{at}: {why}", entry.label);
        let position =
            fit.position.as_ref().ok_or_else(|| nowhere("its statement is only a part of one in the source"))?;
        let loop_clause = render::loop_clause(entry);
        if position.side == Side::FunctionEnd {
            before.push(file.before(file.outline.token(end), "  ", &render::in_code(entry)));
            continue;
        }
        let wants_loop = loop_clause.is_some() || position.side != Side::Before;
        let found = statement(&statements, file, position, wants_loop).ok_or_else(|| {
            nowhere(if wants_loop { "the loop is made by a macro" } else { "the statement is made by a macro" })
        })?;
        let first = file.outline.token(found.start);
        match (loop_clause, &entry.annotation, position.side) {
            (Some(clause), _, _) => loops.entry(found.start).or_default().push(clause),
            (_, _, Side::LoopEnd) if file.outline.token(found.end).is("}") => {
                before.push(file.before(file.outline.token(found.end), "  ", &render::in_code(entry)))
            }
            (_, _, Side::LoopEnd) => return Err(nowhere("the loop's body has no braces")),
            (_, Annotation::GhostStmt { op: GhostOp::ElseSet, name, expr, .. }, _) => {
                let assignment = format!("{name} = {};", expr.as_deref().unwrap_or_default());
                before.push(match found.else_branch.map(|index| file.outline.token(index)) {
                    None => Insertion {
                        offset: file.outline.token(found.end).span.end,
                        text: format!(" /*@ ghost else {assignment} */"),
                    },
                    Some(brace) if brace.is("{") => {
                        Insertion { offset: brace.span.end, text: format!(" /*@ ghost {assignment} */") }
                    }
                    Some(other) => file.before(other, "", &[format!("ghost {assignment}")]),
                });
            }
            _ => before.push(file.before(
                file.outline.annotation_before(found.start, clauses::is_loop_annotation).unwrap_or(first),
                "",
                &render::in_code(entry),
            )),
        }
    }
    let merged = loops.into_iter().flat_map(|(start, added)| {
        file.annotate(
            file.outline.annotation_before(start, clauses::is_loop_annotation),
            file.outline.token(start),
            added,
        )
    });
    Ok(before.into_iter().chain(merged).collect())
}

/// Ghost parameters follow the real ones, in every declaration.
fn ghost_formals((file, declaration): Site, target: &Target) -> Vec<Insertion> {
    let mut formals: Vec<(&str, String)> = Vec::new();
    let existing =
        file.outline.annotation_after(declaration.close).filter(|comment| comment.comment_body().contains("ghost"));
    for (entry, _) in &target.entries {
        let Annotation::GhostFormal { name, r#type, r#where } = &entry.annotation else { continue };
        let after = formals.iter().position(|(other, _)| other == r#where).map(|index| index + 1);
        formals
            .insert(if r#where == "^" { 0 } else { after.unwrap_or(formals.len()) }, (name, format!("{type} {name}")));
    }
    let list = formals.into_iter().map(|(_, text)| text).collect::<Vec<_>>().join(", ");
    let close =
        existing.and_then(|comment| Some(comment.span.start + comment.bytes.iter().rposition(|&byte| byte == b')')?));
    match (list.is_empty(), close) {
        (true, _) => Vec::new(),
        (false, Some(offset)) => vec![Insertion { offset, text: format!(", {list}") }],
        (false, None) => vec![Insertion {
            offset: file.outline.token(declaration.close).span.end,
            text: format!(" /*@ ghost ({list}) */"),
        }],
    }
}

impl Planner<'_> {
    fn add(&mut self, target: &Target) -> Result<(), String> {
        let named = self
            .files
            .iter()
            .flat_map(|file| file.outline.declarations.iter().map(move |declaration| (file, declaration)));
        let named: Vec<Site> = named.filter(|(_, declaration)| declaration.name == target.source_name).collect();
        let holds_place =
            |(file, found): &Site| file.name == target.place.file && found.lines.contains(&target.place.line);
        let own = named.iter().copied().filter(holds_place).max_by_key(|(_, found)| found.body.is_some());
        let own =
            own.ok_or_else(|| format!("{} cannot be annotated at {}: a macro declares it", target.name, target.place))?;
        // A static function of another file is another function.
        let is_prototype = |(file, found): &&Site| {
            found.body.is_none() && (file.name == own.0.name || !(own.1.is_static || found.is_static))
        };
        let prototypes: Vec<Site> = named.iter().filter(is_prototype).copied().collect();
        let contract_of = |(file, found): Site<'_>| {
            file.outline
                .annotation_before(found.start, clauses::is_contract)
                .map(|comment| (comment.line, comment.text().into_owned()))
        };
        let is_usable = |(file, found): &&Site| {
            file.is_writable
                && (found.parameters.len() == own.1.parameters.len() || own.1.parameters.is_empty())
                && found.parameters.iter().all(Option::is_some)
        };
        let with_contract = prototypes.iter().chain([&own]).copied().find(|site| contract_of(*site).is_some());
        let in_header = prototypes.iter().filter(is_usable).find(|(file, _)| !file.name.ends_with(".c")).copied();
        let (file, home) = match (self.home, with_contract) {
            (Home::Header, Some(site)) if is_usable(&&site) => site,
            (Home::Header, None) => in_header.unwrap_or(own),
            _ => own,
        };
        let adapt =
            |clause: Clause| Clause { text: rename(&clause.text, &own.1.parameters, &home.parameters), ..clause };
        let contract: Vec<Clause> =
            target.entries.iter().flat_map(|(entry, _)| render::contract_clauses(entry)).map(adapt).collect();
        let mut insertions: Vec<(&str, Insertion)> = Vec::new();
        // Definitions go where the contract can see them; ghost code stays out of headers unless the contract is there.
        let (host, first) = if contract.is_empty() { own } else { (file, home) };
        let top = host.outline.top_of(first.start);
        let mut globals: Vec<_> = target.entries.iter().filter_map(|(entry, _)| render::global(entry)).collect();
        globals.sort_by_key(|(stage, _)| *stage);
        for (stage, lines) in globals {
            let (host, top) =
                if stage == render::GHOST_FUNCTION { (own.0, own.0.outline.top_of(own.1.start)) } else { (host, top) };
            insertions.push((host.name, host.before(top, "", &lines)));
        }
        if let Some((site, (line, existing))) =
            with_contract.and_then(|site| Some((site, contract_of(site)?))).filter(|_| !contract.is_empty())
        {
            let added = clauses::lines(contract.clone()).iter().map(|line| line.trim().to_owned()).collect();
            let place = Place { file: site.0.name.into(), line };
            self.patch.contract_changes.push(ContractChange {
                function: target.name.into(),
                place,
                existing: words::one_line(&existing),
                added,
            });
        }
        if !contract.is_empty() {
            let existing = file.outline.annotation_before(home.start, clauses::is_contract);
            insertions.extend(
                file.annotate(existing, file.outline.token(home.start), contract)
                    .into_iter()
                    .map(|insertion| (file.name, insertion)),
            );
        }
        for site in prototypes.iter().copied().chain(own.1.body.map(|_| own)) {
            insertions.extend(ghost_formals(site, target).into_iter().map(|insertion| (site.0.name, insertion)));
        }
        insertions.extend(in_body(own.0, own.1, target)?.into_iter().map(|insertion| (own.0.name, insertion)));
        for (name, insertion) in insertions {
            self.patch.insertions.entry(name.to_owned()).or_default().push(insertion);
        }
        Ok(())
    }
}

/// `sources` are the project's files: name, text, and whether it may be written. The error names a clause that has
/// no place.
pub fn plan(sources: &[(&str, &[u8], bool)], targets: &[Target], home: Home) -> Result<Patch, String> {
    let files = sources
        .iter()
        .map(|&(name, text, is_writable)| File { name, text, outline: Outline::new(text), is_writable })
        .collect();
    let mut planner = Planner { files, home, patch: Patch::default() };
    targets.iter().try_for_each(|target| planner.add(target))?;
    Ok(planner.patch)
}
