//! The verdict on real programs: none that is wrong is proved, and all that are honest are.

#[path = "../support/mod.rs"]
mod support;

mod advice;
mod cache;
mod corpus;
mod justification;
mod kinds;
mod mutation;

use serde_json::Value;

/// A xorshift generator: the same seed gives the same test.
pub struct Random(u64);

impl Random {
    /// `FRAMA_C_MCP_TEST_SEED` gives other runs.
    pub fn seeded() -> Self {
        Self(
            std::env::var("FRAMA_C_MCP_TEST_SEED")
                .map_or(1, |seed| seed.parse::<u64>().unwrap())
                .wrapping_mul(0x9E37_79B9_7F4A_7C15)
                | 1,
        )
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0 ^= self.0 << 13;
        self.0 ^= self.0 >> 7;
        self.0 ^= self.0 << 17;
        (self.0 >> 16) as usize % bound
    }
}

/// Honest programs get the default time. A wrong one would only spend it.
pub fn timeout_for(expected_codes: &[&str]) -> &'static str {
    if expected_codes.is_empty() { "5" } else { "0.5" }
}

/// What is wrong with the result, if anything: no codes means `proved`, and otherwise one of them must appear.
pub fn misjudged(name: &str, result: &Value, expected_codes: &[&str]) -> Option<String> {
    let found = support::codes(result);
    let is_right = match expected_codes {
        [] => result["verdict"] == "proved" && found.is_empty(),
        _ => result["verdict"] == "incomplete" && expected_codes.iter().any(|code| found.contains(code)),
    };
    let is_helpful = result["incomplete"]
        .as_array()
        .unwrap()
        .iter()
        .all(|entry| entry["hint"].as_str().is_some_and(|hint| !hint.contains('\n')));
    (!is_right || !is_helpful)
        .then(|| format!("{name}: expected {expected_codes:?}, each with a hint; got {:#}", result["incomplete"]))
}
