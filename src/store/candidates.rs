//! Exchanges that may hold a lesson, waiting for a person to word or drop them.

use super::{Store, Stored};
use crate::{base::Phrase, model::Judgement};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const FILE: &str = "candidates.json";
const LOCK: &str = "candidates";
/// The size of the queue. A full queue takes no more: what is in it leaves only by the person's hand.
pub const MOST_CANDIDATES: usize = 50;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Candidate {
    pub id: String,
    pub at: Timestamp,
    pub task: String,
    pub reply: String,
    pub verdict: Judgement,
}

#[derive(Default, Serialize, Deserialize)]
struct Queue {
    candidates: Vec<Candidate>,
}

impl Stored for Queue {
    const VERSION: u32 = 1;
}

impl Store {
    pub fn candidates_path(&self) -> PathBuf {
        self.folder.join(FILE)
    }

    /// Returns the queue, oldest first.
    pub fn candidates(&self) -> Result<Vec<Candidate>, Phrase> {
        Ok(self.load::<Queue>(FILE)?.unwrap_or_default().candidates)
    }

    pub fn queue(&self, candidate: Candidate) -> Result<(), Phrase> {
        let _turn = self.lock(LOCK)?;
        let mut candidates = self.candidates()?;
        let is_known = candidates.iter().any(|known| known.id == candidate.id);
        if !is_known && candidates.len() < MOST_CANDIDATES {
            candidates.push(candidate);
        }
        self.save(FILE, &Queue { candidates })
    }

    pub fn dequeue(&self, id: &str) -> Result<(), Phrase> {
        let _turn = self.lock(LOCK)?;
        let mut candidates = self.candidates()?;
        candidates.retain(|candidate| candidate.id != id);
        self.save(FILE, &Queue { candidates })
    }
}
