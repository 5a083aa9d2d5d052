//! Changing the playbook, one process at a time.

use super::Decider;
use crate::{
    base::Phrase,
    playbook::{self, Changed, Delta},
};
use std::fs::File;

impl Decider {
    pub fn change_playbook(&self, delta: &Delta) -> Result<Changed, Phrase> {
        let _turn = self.wait_for_playbook()?;
        playbook::change(self.project.root(), delta)
    }

    /// The lock is on the project's own folder. That leaves no file behind, and holds between
    /// processes whose state folders differ or cannot be written.
    fn wait_for_playbook(&self) -> Result<File, Phrase> {
        if let Ok(folder) = File::open(self.project.root())
            && folder.lock().is_ok()
        {
            return Ok(folder);
        }
        // Windows and some network file systems cannot lock a folder.
        self.store.lock("playbook")
    }
}
