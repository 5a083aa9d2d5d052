//! Exchanges that may hold a lesson, waiting for a person to word or drop them.

use super::{Store, Stored};
use crate::{base::Phrase, model::Judgement};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

const FILE: &str = "candidates.json";
/// A full queue takes no more: what is in it leaves only by the person's hand.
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

    /// Oldest first.
    pub fn candidates(&self) -> Result<Vec<Candidate>, Phrase> {
        Ok(self.load::<Queue>(FILE)?.unwrap_or_default().candidates)
    }

    fn change_candidates(&self, change: impl FnOnce(&mut Vec<Candidate>)) -> Result<(), Phrase> {
        let _turn = self.lock("candidates")?;
        let mut candidates = self.candidates()?;
        change(&mut candidates);
        self.save(FILE, &Queue { candidates })
    }

    pub fn queue(&self, candidate: Candidate) -> Result<(), Phrase> {
        self.change_candidates(|all| {
            if all.len() < MOST_CANDIDATES && all.iter().all(|known| known.id != candidate.id) {
                all.push(candidate);
            }
        })
    }

    pub fn dequeue(&self, id: &str) -> Result<(), Phrase> {
        self.change_candidates(|all| all.retain(|candidate| candidate.id != id))
    }
}
