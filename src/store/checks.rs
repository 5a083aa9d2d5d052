//! The last run of each of the person's checks in this checkout.

use super::{Store, file_name, format::Stored, presence::WAITING_CHANGED};
use crate::{base::Phrase, model::CodeDigest};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};

pub const FOLDER: &str = "checks";

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckRun {
    pub command: Vec<String>,
    pub at: Timestamp,
    pub seconds: usize,
    pub end: CheckEnd,
    /// The snapshot before it started, and after it ended if that could be read.
    pub before: CodeDigest,
    pub after: Option<CodeDigest>,
    pub output: String,
    /// The bytes that are missing before the output.
    pub left_out: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CheckEnd {
    Exit(i32),
    Signal,
    OutOfTime,
    TooMuchOutput,
    Missing,
    /// The system has refused to start it, with this cause.
    NotStarted(String),
    Stopped,
}

impl Stored for CheckRun {
    const VERSION: u32 = 1;
}

fn file(name: &str) -> String {
    format!("{FOLDER}/{}.json", file_name(name))
}

impl Store {
    pub fn check_run(&self, name: &str) -> Result<Option<CheckRun>, Phrase> {
        self.load(&file(name))
    }

    pub fn keep_check_run(&self, name: &str, run: &CheckRun) -> Result<(), Phrase> {
        self.save(&file(name), run)?;
        self.put(WAITING_CHANGED, b"")
    }
}
