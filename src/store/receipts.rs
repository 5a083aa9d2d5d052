//! Receipts that are signed and not yet published, and the record that the person has signed here.

use super::{
    Store,
    format::{Stored, encode},
};
use crate::{
    base::{Phrase, files},
    model::Decision,
    signing::Receipt,
};
use serde::{Deserialize, Serialize};
use std::{fs::File, path::PathBuf};

pub const FOLDER: &str = "receipts";
const LOCK: &str = "receipts.lock";
const HAS_SIGNED: &str = "signed.known";

/// A signed receipt, kept from before its approval is written until the project has it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct HeldReceipt {
    pub decision: Decision,
    /// Where AGDF's command writes the approval.
    pub presentation: Option<String>,
    pub receipt: Receipt,
}

impl Stored for HeldReceipt {
    const VERSION: u32 = 1;
}

fn file(decision: &Decision) -> String {
    format!("{FOLDER}/{}.json", decision.id)
}

impl Store {
    /// The turn at writing a signed approval.
    pub fn lock_receipts(&self) -> Result<File, Phrase> {
        self.open_locked(LOCK)
            .map_err(|error| self.unwritable(LOCK, &error))
    }

    /// Takes the turn at receipts without waiting. Returns `None` while another process has the turn, and
    /// then sees to the receipts itself.
    pub fn try_lock_receipts(&self) -> Option<File> {
        self.open(LOCK).ok().filter(|file| file.try_lock().is_ok())
    }

    /// Saves a receipt. It is synced, since the approval that follows is.
    pub fn hold_receipt(&self, held: &HeldReceipt) -> Result<(), Phrase> {
        let name = file(&held.decision);
        let written = self.prepare(&name).and_then(|path| {
            files::replace(&path, encode(held)?.as_bytes())?;
            files::sync_folder(files::folder_of(&path))
        });
        written.map_err(|error| self.unwritable(&name, &error))
    }

    /// Returns the held receipts that can be read. The others stay where they are, and the card tells of them.
    pub fn held_receipts(&self) -> Vec<HeldReceipt> {
        self.load_all(FOLDER)
    }

    pub fn release_receipt(&self, decision: &Decision) -> Result<(), Phrase> {
        self.remove(&file(decision))
    }

    pub fn note_signing(&self) -> Result<(), Phrase> {
        self.put(HAS_SIGNED, b"")
    }

    /// The file that says that the person has signed in some checkout of this repository.
    pub fn record_of_signing(&self) -> Option<PathBuf> {
        let folders = self.all_folders().into_iter();
        folders
            .map(|folder| folder.join(HAS_SIGNED))
            .find(|path| path.exists())
    }
}
