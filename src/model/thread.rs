//! What makes a note a thread: its number, its kind and the replies under it.

use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::{fmt, num::ParseIntError, str::FromStr};
use uuid::Uuid;

/// The number by which the person and the agent name a sent note. It is never used again in its run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NoteNumber(u32);

impl NoteNumber {
    pub const FIRST: NoteNumber = NoteNumber(1);

    pub fn next(self) -> NoteNumber {
        NoteNumber(self.0.saturating_add(1))
    }
}

impl fmt::Display for NoteNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "N{}", self.0)
    }
}

/// Reads `N2`, `n2` or `2`.
impl FromStr for NoteNumber {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<NoteNumber, ParseIntError> {
        let digits = text.strip_prefix(['N', 'n']).unwrap_or(text);
        Ok(NoteNumber(digits.parse()?))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum NoteKind {
    #[default]
    Change,
    /// The person wants an answer, and no change.
    Question,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Author {
    Agent,
    Person { kind: NoteKind, is_heard: bool },
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Reply {
    /// The id of the person's draft, or of the event that has brought the agent's reply.
    pub id: Uuid,
    pub from: Author,
    pub text: String,
    pub at: Timestamp,
}
