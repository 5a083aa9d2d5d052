//! When each host has last run the hook in this project.

use super::{Store, Stored};
use crate::base::Phrase;
use jiff::{SignedDuration, Timestamp};
use serde::{Deserialize, Serialize};

pub const FOLDER: &str = "hosts";
/// Spares most calls of the hook the writing.
const PRECISION: SignedDuration = SignedDuration::from_secs(30);

#[derive(Serialize, Deserialize)]
pub struct HookRun {
    at: Timestamp,
}

impl Stored for HookRun {
    const VERSION: u32 = 1;
}

fn file(host: &str) -> String {
    format!("{FOLDER}/{host}.json")
}

impl Store {
    /// Returns when the host last ran the hook. It is also `None` if its file cannot be read, which `doctor` tells.
    pub fn last_hook_run(&self, host: &str) -> Option<Timestamp> {
        Some(self.load::<HookRun>(&file(host)).ok()??.at)
    }

    pub fn note_hook_run(&self, host: &str) -> Result<(), Phrase> {
        let now = Timestamp::now();
        let last = self.last_hook_run(host);
        if last.is_some_and(|last| now.duration_since(last).abs() < PRECISION) {
            return Ok(());
        }
        self.save(&file(host), &HookRun { at: now })
    }
}
