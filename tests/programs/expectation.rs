//! What a program's result must be.

use crate::support::{codes, is_long_run};
use serde_json::Value;

#[derive(Debug)]
pub enum Expectation<'a> {
    /// With this verdict.
    Passes(&'a str),
    /// With at least one of these codes.
    DoesNotPass(Vec<&'a str>),
}

impl<'a> Expectation<'a> {
    /// A verdict is in lower case, and codes are in upper case.
    pub fn parse(text: &'a str) -> Self {
        assert_ne!(text, "incomplete", "name the codes that may say why");
        match text.starts_with(char::is_lowercase) {
            true => Self::Passes(text),
            false => Self::DoesNotPass(text.split('|').map(str::trim).collect()),
        }
    }

    /// Honest programs get the default time. A wrong one would only spend it.
    pub fn timeout(&self) -> &'static str {
        match self {
            Self::Passes(_) => "5",
            Self::DoesNotPass(_) => {
                if is_long_run() {
                    "0.5"
                } else {
                    "0.15"
                }
            }
        }
    }

    #[track_caller]
    pub fn assert_met(&self, result: &Value) {
        let (found, entries) = (codes(result), &result["incomplete"]);
        let is_right = match self {
            Self::Passes(verdict) => result["verdict"] == *verdict && found.is_empty(),
            Self::DoesNotPass(any) => result["verdict"] == "incomplete" && any.iter().any(|code| found.contains(code)),
        };
        assert!(is_right, "expected {self:?}; got {} with {entries:#}", result["verdict"]);
        let has_failed = |line: &Value| {
            line.as_str().is_some_and(|line| line.contains("cross-check") && !line.contains("turned off"))
        };
        assert!(!result["not_checked"].as_array().unwrap().iter().any(has_failed), "{:#}", result["not_checked"]);
        let has_hint = |entry: &Value| entry["hint"].as_str().is_some_and(|hint| !hint.contains('\n'));
        assert!(entries.as_array().unwrap().iter().all(has_hint), "each entry needs a hint of one line: {entries:#}");
    }
}
