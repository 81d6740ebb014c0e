//! What is asked of Eva.

use serde::{Deserialize, Serialize};

const EVA_SECONDS: u64 = 300;

/// Any tuning is sound, so a receipt may carry one.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tuning {
    pub precision: Option<i32>,
    pub slevel: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unroll: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub recursion_depth: Option<u32>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub fresh_allocation: bool,
}

impl Tuning {
    pub fn new(precision: Option<i32>, slevel: Option<u32>) -> Self {
        Self { precision, slevel, ..Self::default() }
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct EvaSettings {
    pub entry: Option<String>,
    #[serde(flatten)]
    pub tuning: Tuning,
    /// Even `main` is not a real entry point.
    pub library_only: bool,
    /// For each entry point.
    pub seconds: u64,
}

impl Default for EvaSettings {
    fn default() -> Self {
        Self { entry: None, tuning: Tuning::default(), library_only: false, seconds: EVA_SECONDS }
    }
}
