//! The writer for a swarm. It has no run file, so the line in gatecard's journal is all the record
//! there is, and a decision that cannot be written there has failed.

use super::{Failure, Revalidated};
use crate::{
    model::Decision,
    store::{JournalWriter, Store},
};
use std::fs::File;

/// This process's turn at deciding a swarm: two consoles must not both find one undecided. Take it
/// before revalidating. It ends with the append.
pub struct Turn<'a> {
    _lock: File,
    journal: &'a JournalWriter,
}

impl<'a> Turn<'a> {
    pub fn take(store: &Store, journal: &'a JournalWriter) -> Result<Turn<'a>, Failure> {
        Ok(Turn {
            _lock: store.lock("swarms").map_err(Failure::write_failed)?,
            journal,
        })
    }

    pub fn approve(self, approval: &Revalidated, decision: Decision) -> Result<Decision, Failure> {
        // The mark is what makes the line count as the swarm's approval.
        let mark = Some(approval.run().situation().version.to_string());
        self.append(Decision { mark, ..decision })
    }

    pub fn send_back(self, decision: Decision) -> Result<Decision, Failure> {
        self.append(Decision {
            mark: None,
            ..decision
        })
    }

    fn append(self, decision: Decision) -> Result<Decision, Failure> {
        match self.journal.append(&decision) {
            Ok(()) => Ok(decision),
            Err(cause) => Err(Failure::write_failed(cause)),
        }
    }
}
