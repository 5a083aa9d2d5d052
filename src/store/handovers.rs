//! Approvals that have been handed to AGDF's command. If gatecard ends before the command does, the next start finds
//! them here, so that the history has them and their notes.

use super::{Store, Stored};
use crate::{base::Phrase, model::Decision};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Handover {
    /// Its id is the operation id that the command was given.
    pub decision: Decision,
    pub presentation: String,
}

fn file(decision: &Decision) -> String {
    format!("handovers/{}.json", decision.id)
}

impl Stored for Handover {
    const VERSION: u32 = 1;
}

impl Store {
    pub fn begin_handover(&self, handover: &Handover) -> Result<(), Phrase> {
        self.save(&file(&handover.decision), handover)
    }

    pub fn end_handover(&self, decision: &Decision) {
        let _ = self.remove(&file(decision));
    }

    pub fn handovers(&self) -> Vec<Handover> {
        self.list("handovers")
            .iter()
            .filter_map(|name| self.load(name).ok()?)
            .collect()
    }
}
