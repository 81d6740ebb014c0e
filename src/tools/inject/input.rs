//! An annotation as a caller writes it, and the journal entries that it stands for.

use crate::plan::annotation::{Anchor, Annotation, Entry, GhostOp, Notes};
use crate::tools::schema::{self, Schema};
use crate::words;
use serde::Deserialize;
use serde_json::json;
use std::collections::BTreeMap;

/// Each kind, with the fields that it takes beside the notes.
const KINDS: [(&str, &[&str]); 17] = [
    ("requires", &["acsl", "behavior"]),
    ("ensures", &["acsl", "behavior"]),
    ("assigns", &["acsl", "behavior"]),
    ("terminates", &["acsl"]),
    ("exits", &["acsl"]),
    ("decreases", &["acsl"]),
    ("behavior", &["name", "assumes"]),
    ("complete_behaviors", &["behaviors"]),
    ("disjoint_behaviors", &["behaviors"]),
    ("global", &["acsl"]),
    ("assert", &["acsl", "stmt_id", "line"]),
    ("loop", &["stmt_id", "line", "loop", "invariants", "assigns", "variant", "loop_label"]),
    ("ghost_global", &["name", "type", "expr"]),
    ("ghost_formal", &["name", "type", "where"]),
    ("ghost_stmt", &["stmt", "stmt_id", "line", "op", "name", "type", "expr"]),
    (
        "ghost_loop",
        &[
            "stmt",
            "stmt_id",
            "line",
            "name",
            "type",
            "init",
            "stop",
            "step",
            "invariant",
            "assigns",
            "variant",
            "assert",
        ],
    ),
    ("ghost_lemma_function", &["name", "param", "param_type", "requires", "decreases", "assigns", "ensures"]),
];

const TEXTS: [&str; 20] = [
    "acsl",
    "behavior",
    "name",
    "type",
    "expr",
    "where",
    "init",
    "stop",
    "step",
    "invariant",
    "assert",
    "param",
    "param_type",
    "requires",
    "decreases",
    "ensures",
    "loop_label",
    "user_label",
    "purpose",
    "necessity",
];

pub fn schema() -> Schema {
    let clause = || schema::object().field("acsl", schema::string()).field("user_label", schema::string()).or_string();
    let fixed = schema::object()
        .field("kind", schema::one_of(&KINDS.map(|(kind, _)| kind)))
        .field("line", schema::integer(1))
        .field("loop", schema::integer(1))
        .field("stmt_id", schema::integer(1))
        .field("stmt", schema::integer(1))
        .field("invariants", schema::list(clause()))
        .field("assigns", schema::list(clause()).or_string())
        .field("variant", clause())
        .field("assumes", schema::strings())
        .field("behaviors", schema::strings())
        .field("op", schema::one_of(&["decl", "set", "label", "else_set", "call"]))
        .field("from", schema::string());
    TEXTS.into_iter().fold(fixed, |all, name| all.field(name, schema::string())).required(&["kind"])
}

#[derive(Debug, Clone, Deserialize)]
#[serde(untagged, expecting = "a clause is a string, or an object with `acsl`")]
enum Field {
    Text(String),
    Number(u32),
    Labelled { acsl: String, user_label: Option<String> },
    List(Vec<Field>),
}

#[derive(Debug, Clone, Deserialize)]
pub struct Input {
    kind: String,
    user_label: Option<String>,
    purpose: Option<String>,
    necessity: Option<String>,
    from: Option<String>,
    #[serde(flatten)]
    fields: BTreeMap<String, Field>,
}

/// One future journal entry.
#[derive(Debug, Clone)]
pub struct Draft {
    /// Where the caller wrote it, as in `annotations[1].invariants[0]`.
    pub path: String,
    /// What its label starts with, if not the function's name.
    pub prefix: Option<String>,
    /// The rest of its label, before the number.
    pub word: String,
    pub annotation: Annotation,
    pub anchor: Option<Anchor>,
    pub notes: Notes,
}

type Outcome<T> = Result<T, String>;

pub fn identifier(field: &str, text: &str) -> Outcome<String> {
    let is_name =
        text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    if is_name {
        Ok(text.to_owned())
    } else {
        Err(format!("`{field}`: {:?} is not an identifier", words::clip(text, 60)))
    }
}

/// The text without ACSL's comments and margin marks. What could end the comment that it will stand in is refused.
fn plain(text: &str) -> Outcome<String> {
    let inner = text.trim();
    let inner = inner
        .strip_prefix("/*@")
        .and_then(|rest| rest.strip_suffix("*/"))
        .or(inner.strip_prefix("//@"))
        .unwrap_or(inner);
    let code = |line: &str| {
        let comment = line.match_indices("//").find(|(at, _)| line[..*at].matches('"').count().is_multiple_of(2));
        line[..comment.map_or(line.len(), |(at, _)| at)].trim_end().to_owned()
    };
    let text = inner.lines().map(code).filter(|line| !line.trim().is_empty()).collect::<Vec<_>>().join("\n");
    let breaks_out = ["*/", "/*", "??/", "\\\n"].iter().any(|mark| text.contains(mark)) || text.ends_with('\\');
    if breaks_out
        || text.chars().any(|c| c.is_control() && c != '\n' && c != '\t')
        || text.lines().any(|line| line.trim_start().starts_with('#'))
    {
        return Err("it holds a comment mark, a line continuation, a directive or a control character".into());
    }
    Some(text.trim().to_owned()).filter(|text| !text.is_empty()).ok_or_else(|| "it is empty".into())
}

/// A clause on one line, with or without its keyword and semicolon.
fn clause(keyword: &str, text: &str) -> Outcome<String> {
    let text =
        plain(text)?.lines().map(|line| line.trim().trim_start_matches('@').trim()).collect::<Vec<_>>().join(" ");
    let after = |text: &str, word: &str| {
        text.strip_prefix(word)
            .filter(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_'))
            .map(|rest| rest.trim_start().to_owned())
    };
    let (first, last) = keyword.split_once(' ').unwrap_or(("", keyword));
    let body = after(&text, first).and_then(|rest| after(&rest, last)).or_else(|| after(&text, last)).unwrap_or(text);
    Some(body.trim_end_matches([';', ' ']).to_owned())
        .filter(|body| !body.is_empty())
        .ok_or_else(|| "it is empty".into())
}

/// C text that goes into ghost code must stay one expression or type.
fn expression(text: &str) -> Outcome<String> {
    let text = clause("expression", text)?;
    if text.contains([';', '{', '}']) { Err(format!("{text:?} is not one expression")) } else { Ok(text) }
}

impl Input {
    /// As a caller would have written it. The plug-in checks the anchor.
    pub fn of_entry(entry: &Entry) -> Outcome<Self> {
        let mut fields = match &entry.annotation {
            Annotation::LoopInvariant { acsl } => json!({"kind": "loop", "invariants": acsl}),
            Annotation::LoopAssigns { acsl } => json!({"kind": "loop", "assigns": acsl}),
            Annotation::LoopVariant { acsl } => json!({"kind": "loop", "variant": acsl}),
            other => json!(other),
        };
        if fields["op"].as_str().is_some_and(|op| op != "decl") {
            fields["type"].take();
        }
        if KINDS.iter().any(|(kind, takes)| fields["kind"] == *kind && takes.contains(&"line")) {
            fields["line"] = 1.into();
        }
        fields["user_label"] = json!(entry.notes.user_label);
        fields.as_object_mut().into_iter().for_each(|members| members.retain(|_, value| !value.is_null()));
        Self::deserialize(fields).map_err(|error| error.to_string())
    }

    fn optional(&self, field: &str) -> Outcome<Option<&str>> {
        match self.fields.get(field) {
            None => Ok(None),
            Some(Field::Text(text) | Field::Labelled { acsl: text, .. }) => Ok(Some(text)),
            Some(Field::List(one)) if one.len() == 1 => Ok(self.items(field).pop().map(|(_, text, _)| text)),
            Some(_) => Err(format!("`{field}` must be a string for kind {}", self.kind)),
        }
    }

    fn text(&self, field: &str) -> Outcome<&str> {
        self.optional(field)?.ok_or_else(|| format!("kind {} needs `{field}`", self.kind))
    }

    fn clause(&self, field: &str, keyword: &str) -> Outcome<String> {
        clause(keyword, self.text(field)?).map_err(|why| format!("`{field}`: {why}"))
    }

    fn expression_or(&self, field: &str, default: &str) -> Outcome<String> {
        expression(self.optional(field)?.unwrap_or(default)).map_err(|why| format!("`{field}`: {why}"))
    }

    fn name(&self, field: &str) -> Outcome<String> {
        identifier(field, self.text(field)?)
    }

    /// Each item of a list, or the one value, with its path and its label.
    fn items(&self, field: &str) -> Vec<(String, &str, Option<String>)> {
        fn item(path: String, value: &Field) -> Option<(String, &str, Option<String>)> {
            match value {
                Field::Text(text) => Some((path, text, None)),
                Field::Labelled { acsl, user_label } => Some((path, acsl, user_label.clone())),
                Field::Number(_) | Field::List(_) => None,
            }
        }
        match self.fields.get(field) {
            Some(Field::List(values)) => values
                .iter()
                .enumerate()
                .filter_map(|(index, value)| item(format!(".{field}[{index}]"), value))
                .collect(),
            other => other.and_then(|value| item(format!(".{field}"), value)).into_iter().collect(),
        }
    }

    fn anchor(&self) -> Outcome<Anchor> {
        let number =
            |field: &str| if let Some(Field::Number(number)) = self.fields.get(field) { Some(*number) } else { None };
        let given = ["stmt", "stmt_id", "line", "loop"].into_iter().filter_map(number).count();
        if given > 1 || (given == 0 && self.kind != "loop") {
            return Err(format!(
                "kind {} needs exactly one of `line`{} and `stmt_id`",
                self.kind,
                if self.kind == "loop" { ", `loop`" } else { "" }
            ));
        }
        Ok(Anchor {
            stmt_id: number("stmt").or(number("stmt_id")),
            line: number("line"),
            r#loop: number("loop"),
            ..Anchor::default()
        })
    }

    fn ghost_stmt(&self) -> Outcome<Annotation> {
        let op = serde_json::from_str(&format!("{:?}", self.text("op")?)).map_err(|error| error.to_string())?;
        let given = self.optional("expr")?.filter(|text| !text.trim().is_empty());
        let expr = match (op, given) {
            (GhostOp::Label, Some(_)) => return Err("`expr` does not apply to op label".into()),
            (GhostOp::Label | GhostOp::Call, None) => None,
            (_, _) => Some(self.expression_or("expr", self.text("expr")?)?),
        };
        if op != GhostOp::Decl && self.fields.contains_key("type") {
            return Err("`type` applies only to op decl".into());
        }
        let name = if matches!(op, GhostOp::Set | GhostOp::ElseSet) {
            self.expression_or("name", self.text("name")?)?
        } else {
            self.name("name")?
        };
        Ok(Annotation::GhostStmt { op, name, r#type: self.expression_or("type", "int")?, expr })
    }

    fn annotation(&self) -> Outcome<Annotation> {
        use Annotation::*;
        let acsl = || self.clause("acsl", &self.kind);
        let behavior = || self.optional("behavior")?.map(|name| identifier("behavior", name)).transpose();
        let behaviors =
            || self.items("behaviors").iter().map(|(_, name, _)| identifier("behaviors", name)).collect::<Outcome<_>>();
        let r#type = || self.expression_or("type", "int");
        Ok(match self.kind.as_str() {
            "requires" => Requires { acsl: acsl()?, behavior: behavior()? },
            "ensures" => Ensures { acsl: acsl()?, behavior: behavior()? },
            "assigns" => Assigns { acsl: acsl()?, behavior: behavior()? },
            "terminates" => Terminates { acsl: acsl()? },
            "exits" => Exits { acsl: acsl()? },
            "decreases" => Decreases { acsl: acsl()? },
            "assert" => Assert { acsl: acsl()? },
            "behavior" => Behavior {
                name: self.name("name")?,
                assumes: self
                    .items("assumes")
                    .iter()
                    .map(|(_, text, _)| clause("assumes", text))
                    .collect::<Outcome<_>>()?,
            },
            "complete_behaviors" => CompleteBehaviors { behaviors: behaviors()? },
            "disjoint_behaviors" => DisjointBehaviors { behaviors: behaviors()? },
            "global" => Global {
                acsl: plain(self.text("acsl")?)
                    .map(|text| if text.ends_with([';', '}']) { text } else { text + ";" })?,
            },
            "ghost_global" => GhostGlobal {
                name: self.name("name")?,
                r#type: r#type()?,
                expr: self.optional("expr")?.map(expression).transpose()?,
            },
            "ghost_formal" => {
                GhostFormal { name: self.name("name")?, r#type: r#type()?, r#where: self.expression_or("where", "$")? }
            }
            "ghost_stmt" => self.ghost_stmt()?,
            "ghost_loop" => GhostLoop {
                name: self.name("name")?,
                r#type: r#type()?,
                init: self.expression_or("init", "0")?,
                stop: self.expression_or("stop", self.text("stop")?)?,
                step: self.expression_or("step", "1")?,
                invariant: self.clause("invariant", "loop invariant")?,
                assigns: self.clause("assigns", "loop assigns")?,
                variant: self.clause("variant", "loop variant")?,
                assert: self.optional("assert")?.map(|text| clause("assert", text)).transpose()?,
            },
            _ => GhostLemmaFunction {
                name: self.name("name")?,
                param: self.name("param")?,
                param_type: self.expression_or("param_type", "int")?,
                requires: self.clause("requires", "requires")?,
                decreases: self.clause("decreases", "decreases")?,
                assigns: self.clause("assigns", "assigns")?,
                ensures: self.clause("ensures", "ensures")?,
            },
        })
    }

    fn draft(
        &self,
        path: String,
        (prefix, word): (Option<String>, String),
        user_label: Option<String>,
        annotation: Annotation,
    ) -> Outcome<Draft> {
        let is_anchored = KINDS.iter().any(|(kind, fields)| *kind == self.kind && fields.contains(&"line"));
        let user_label = user_label.map(|label| identifier("user_label", &label)).transpose()?;
        let notes = Notes {
            user_label,
            purpose: self.purpose.clone(),
            necessity: self.necessity.clone(),
            from: self.from.clone(),
            inferred: false,
        };
        Ok(Draft { path, prefix, word, annotation, anchor: is_anchored.then(|| self.anchor()).transpose()?, notes })
    }

    fn loop_drafts(&self, path: &str) -> Vec<Result<Draft, (String, String)>> {
        type Make = fn(String) -> Annotation;
        let parts: [(&str, &str, Make); 3] = [
            ("invariants", "invariant", |acsl| Annotation::LoopInvariant { acsl }),
            ("assigns", "assigns", |acsl| Annotation::LoopAssigns { acsl }),
            ("variant", "variant", |acsl| Annotation::LoopVariant { acsl }),
        ];
        let mut drafts = Vec::new();
        for (field, word, make) in parts {
            for (inner, text, user_label) in self.items(field) {
                let draft = || {
                    let prefix = self
                        .optional("loop_label")?
                        .or(self.user_label.as_deref())
                        .map(|label| identifier("loop_label", label))
                        .transpose()?;
                    let stem = if prefix.is_some() { (prefix, word.into()) } else { (None, format!("loop_{word}")) };
                    self.draft(format!("{path}{inner}"), stem, user_label, make(clause(&format!("loop {word}"), text)?))
                };
                drafts.push(draft().map_err(|why| (format!("{path}{inner}"), why)));
            }
        }
        if drafts.is_empty() {
            vec![Err((path.into(), "kind loop needs `invariants`, `assigns` or `variant`".into()))]
        } else {
            drafts
        }
    }

    /// Each entry that this stands for, or the path and the reason of what is wrong with it.
    pub fn drafts(&self, path: &str) -> Vec<Result<Draft, (String, String)>> {
        let takes = KINDS.iter().find(|(kind, _)| *kind == self.kind).map_or(&[][..], |(_, fields)| fields);
        if let Some(stray) = self.fields.keys().find(|field| !takes.contains(&field.as_str())) {
            return vec![Err((
                format!("{path}.{stray}"),
                format!("`{stray}` does not apply to kind {}, which takes {}", self.kind, takes.join(", ")),
            ))];
        }
        if self.kind == "loop" {
            return self.loop_drafts(path);
        }
        let draft = self.annotation().and_then(|annotation| {
            self.draft(path.into(), (None, self.kind.clone()), self.user_label.clone(), annotation)
        });
        vec![draft.map_err(|why| (path.into(), why))]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clause_may_come_with_its_keyword_semicolon_and_comment() {
        for text in
            ["i >= 0", "loop invariant i >= 0;", "invariant i >= 0", "/*@ loop  invariant\n @ i >= 0; // why\n */"]
        {
            assert_eq!(clause("loop invariant", text).unwrap(), "i >= 0");
        }
        assert_eq!(clause("assert", "asserted > 0").unwrap(), "asserted > 0");
    }

    #[test]
    fn text_that_could_leave_its_comment_is_refused() {
        for text in ["1 */ int x; /*@ 1", "1 *\\\n/", "1\n#define A", "1\u{0}", " ; "] {
            assert!(clause("assert", text).is_err(), "{text:?}");
        }
        assert!(expression("0; x = 1").is_err());
    }

    #[test]
    fn the_schema_has_exactly_the_fields_of_the_kinds() {
        let schema = serde_json::Value::from(schema());
        let mut listed: Vec<&str> = schema["properties"].as_object().unwrap().keys().map(String::as_str).collect();
        let of_kinds = KINDS.iter().flat_map(|(_, fields)| fields.iter().copied());
        let mut read: Vec<&str> = of_kinds.chain(["kind", "user_label", "purpose", "necessity", "from"]).collect();
        listed.sort();
        read.sort();
        read.dedup();
        assert_eq!(listed, read);
    }
}
