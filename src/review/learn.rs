//! Changing the playbook, one process at a time.

use super::Decider;
use crate::{
    base::Phrase,
    playbook::{self, Changed, Delta},
};

impl Decider {
    pub fn change_playbook(&self, delta: &Delta) -> Result<Changed, Phrase> {
        let _turn = self.store.lock("playbook");
        playbook::change(&self.project, delta)
    }
}
