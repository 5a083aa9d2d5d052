//! The result of one of the person's checks. It is stored: see `docs/state.md`.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckResult {
    pub name: String,
    pub state: CheckState,
}

/// What a check says about one snapshot of the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CheckState {
    NotRun,
    Passed,
    Failed,
    /// It ran on other code, or the code changed while it ran.
    Stale,
}
