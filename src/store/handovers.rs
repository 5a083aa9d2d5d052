//! Approvals that have been handed to AGDF's command. If gatecard ends before the command does, the next start finds
//! them here, so that the history has them and their notes, and so that an interrupted command can be repeated.

use super::{Store, Stored};
use crate::{base::Phrase, model::Decision};
use serde::{Deserialize, Serialize};

pub const FOLDER: &str = "handovers";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Handover {
    /// The approval. Its id is the operation id that the command was given.
    pub decision: Decision,
    pub presentation: String,
    /// The language that the command was given. Without it, that was the project's.
    pub language: Option<String>,
}

fn file(decision: &Decision) -> String {
    format!("{FOLDER}/{}.json", decision.id)
}

impl Stored for Handover {
    const VERSION: u32 = 1;
}

impl Store {
    pub fn begin_handover(&self, handover: &Handover) -> Result<(), Phrase> {
        self.save(&file(&handover.decision), handover)
    }

    /// Removes the record of a hand-over. A failure is not told: a hand-over that stays is ended by the next start.
    pub fn end_handover(&self, decision: &Decision) {
        let _ = self.discard::<Handover>(&file(decision));
    }

    /// Returns the hand-overs that can be read. The others stay where they are, and the card tells of them.
    pub fn handovers(&self) -> Vec<Handover> {
        self.load_all(FOLDER)
    }
}
