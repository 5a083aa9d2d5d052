//! What a console and a waiting agent know of each other beside the journal: who is there, and the last cancel.

use super::{Store, Stored};
use crate::{base::Phrase, gate::Gate, model::RunId};
use serde::{Deserialize, Serialize};
use std::{
    fs,
    path::{Path, PathBuf},
};
use uuid::Uuid;

const CONSOLES: &str = "consoles";
pub const CANCEL: &str = "cancel.json";

/// Held by an open console or a waiting agent. The sign is a lock on a file, which the system lifts however the process ends.
pub struct Presence {
    _locked: fs::File,
    path: PathBuf,
}

impl Drop for Presence {
    fn drop(&mut self) {
        // A file that stays behind is not locked, and so is no sign of anyone.
        let _ = fs::remove_file(&self.path);
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cancel {
    id: Uuid,
    pub run_id: RunId,
    pub gate: Gate,
}

fn waiting(run_id: &RunId) -> String {
    format!("waiting/{}", super::file_name(run_id))
}

fn is_held(path: &Path) -> bool {
    match fs::File::open(path) {
        Ok(file) => matches!(file.try_lock(), Err(fs::TryLockError::WouldBlock)),
        // Its holder has left since the folder was listed.
        Err(_) => false,
    }
}

impl Stored for Cancel {
    const VERSION: u32 = 1;
}

impl Store {
    /// `None` if the state folder cannot be written; agents then stop as if no console were open.
    pub fn attend(&self) -> Option<Presence> {
        self.be_in(CONSOLES)
    }

    pub fn is_attended(&self) -> bool {
        self.has_anyone_in(CONSOLES)
    }

    /// Held by an agent that waits for this run's decision.
    pub fn await_run(&self, run_id: &RunId) -> Option<Presence> {
        self.be_in(&waiting(run_id))
    }

    pub fn is_awaited(&self, run_id: &RunId) -> bool {
        self.has_anyone_in(&waiting(run_id))
    }

    /// A failure is not told here: the console and `doctor` say that the folder cannot be written.
    fn be_in(&self, folder: &str) -> Option<Presence> {
        let name = format!("{folder}/{}", std::process::id());
        let file = self.open(&name).ok()?;
        file.lock_shared().ok()?;
        Some(Presence {
            _locked: file,
            path: self.folder.join(name),
        })
    }

    fn has_anyone_in(&self, folder: &str) -> bool {
        // Those who only ask take turns, so that one's test of a lock never looks like a presence to another.
        let Ok(_turn) = self.lock(CONSOLES) else {
            return false;
        };
        // Where no sign can be found, nobody is waited for.
        let names = self.entries(folder).unwrap_or_default();
        names.iter().any(|name| is_held(&self.folder.join(name)))
    }

    /// The files to watch for a person's answer.
    pub fn answer_files(&self) -> Vec<PathBuf> {
        vec![self.journal_path(), self.folder.join(CANCEL)]
    }

    pub fn note_cancel(&self, run_id: &RunId, gate: Gate) -> Result<(), Phrase> {
        let cancel = Cancel {
            id: Uuid::new_v4(),
            run_id: run_id.clone(),
            gate,
        };
        self.save(CANCEL, &cancel)
    }

    /// One that cannot be read ends no wait. The card tells of it, and the next cancel sets it aside.
    pub fn last_cancel(&self) -> Option<Cancel> {
        self.load(CANCEL).ok().flatten()
    }
}
