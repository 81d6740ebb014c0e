//! An injected annotation, as the journal, the plug-in and receipts all hold it.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum GhostOp {
    Decl,
    Set,
    Label,
    ElseSet,
    Call,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Annotation {
    Requires {
        acsl: String,
        behavior: Option<String>,
    },
    Ensures {
        acsl: String,
        behavior: Option<String>,
    },
    Assigns {
        acsl: String,
        behavior: Option<String>,
    },
    Terminates {
        acsl: String,
    },
    Exits {
        acsl: String,
    },
    Decreases {
        acsl: String,
    },
    Behavior {
        name: String,
        assumes: Vec<String>,
    },
    CompleteBehaviors {
        behaviors: Vec<String>,
    },
    DisjointBehaviors {
        behaviors: Vec<String>,
    },
    Global {
        acsl: String,
    },
    Assert {
        acsl: String,
    },
    LoopInvariant {
        acsl: String,
    },
    LoopAssigns {
        acsl: String,
    },
    LoopVariant {
        acsl: String,
    },
    GhostGlobal {
        name: String,
        r#type: String,
        expr: Option<String>,
    },
    GhostFormal {
        name: String,
        r#type: String,
        r#where: String,
    },
    GhostStmt {
        op: GhostOp,
        name: String,
        r#type: String,
        expr: Option<String>,
    },
    GhostLoop {
        name: String,
        r#type: String,
        init: String,
        stop: String,
        step: String,
        invariant: String,
        assigns: String,
        variant: String,
        assert: Option<String>,
    },
    GhostLemmaFunction {
        name: String,
        param: String,
        param_type: String,
        requires: String,
        decreases: String,
        assigns: String,
        ensures: String,
    },
}

impl Annotation {
    pub fn is_ghost(&self) -> bool {
        use Annotation::*;
        matches!(
            self,
            GhostGlobal { .. } | GhostFormal { .. } | GhostStmt { .. } | GhostLoop { .. } | GhostLemmaFunction { .. }
        )
    }

    /// The clause as ACSL, with its keyword; `None` for ghost code and behaviors.
    pub fn clause(&self) -> Option<String> {
        use Annotation::*;
        let (keyword, text) = match self {
            Requires { acsl, .. } => ("requires", acsl.clone()),
            Ensures { acsl, .. } => ("ensures", acsl.clone()),
            Assigns { acsl, .. } => ("assigns", acsl.clone()),
            Terminates { acsl } => ("terminates", acsl.clone()),
            Exits { acsl } => ("exits", acsl.clone()),
            Decreases { acsl } => ("decreases", acsl.clone()),
            CompleteBehaviors { behaviors } => ("complete behaviors", behaviors.join(", ")),
            DisjointBehaviors { behaviors } => ("disjoint behaviors", behaviors.join(", ")),
            Assert { acsl } => ("assert", acsl.clone()),
            LoopInvariant { acsl } => ("loop invariant", acsl.clone()),
            LoopAssigns { acsl } => ("loop assigns", acsl.clone()),
            LoopVariant { acsl } => ("loop variant", acsl.clone()),
            Global { acsl } => return Some(acsl.clone()),
            _ => return None,
        };
        Some(format!("{};", format!("{keyword} {text}").trim_end()))
    }

    /// Part of a function's contract.
    pub fn is_contract(&self) -> bool {
        use Annotation::*;
        !self.is_ghost()
            && !matches!(
                self,
                Global { .. } | Assert { .. } | LoopInvariant { .. } | LoopAssigns { .. } | LoopVariant { .. }
            )
    }
}

/// The statement that an annotation stands before. A caller names it by one of the first three fields; the
/// plug-in answers with the last three, which find it again after the file is edited.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Anchor {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stmt_id: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u32>,
    /// 1 for the function's first loop.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#loop: Option<u32>,
    /// How many loops the function had.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub loops: Option<u32>,
    /// The statement's text, and its rank among equal ones.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub key: Option<String>,
}

#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Notes {
    /// Also the clause's name in the source.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub user_label: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub purpose: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub necessity: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub from: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub inferred: bool,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entry {
    pub label: String,
    /// A global annotation is written before this function.
    pub function: String,
    /// The file that defines the function.
    pub file: String,
    #[serde(flatten)]
    pub annotation: Annotation,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub anchor: Option<Anchor>,
    #[serde(flatten)]
    pub notes: Notes,
}

impl Entry {
    /// Its function, and the ghost function that it defines.
    pub fn functions(&self) -> Vec<String> {
        let defined =
            if let Annotation::GhostLemmaFunction { name, .. } = &self.annotation { Some(name) } else { None };
        [&self.function].into_iter().chain(defined).cloned().collect()
    }
}

impl super::Plan {
    /// Each `requires` that inference added, with its function.
    pub fn inferred_preconditions(&self) -> Vec<(&str, &str)> {
        let inferred = self.annotations.iter().filter(|entry| entry.notes.inferred);
        inferred
            .filter_map(|entry| match &entry.annotation {
                Annotation::Requires { acsl, .. } => Some((entry.function.as_str(), acsl.as_str())),
                _ => None,
            })
            .collect()
    }

    pub fn has_inferred_precondition(&self, function: &str) -> bool {
        self.inferred_preconditions().iter().any(|(owner, _)| *owner == function)
    }
}
