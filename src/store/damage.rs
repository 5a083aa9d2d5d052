//! Files that are damaged or of a newer version. None is overwritten or deleted: it stays where it
//! is, or is set aside if work cannot go on without its place. Either way the person is told.

use super::{
    Cancel, Conversation, Handover, LastMessage, Store, Stored, claims, code, conversations,
    drafts, handovers, last_messages, presence, seen,
};
use crate::{
    base::{Phrase, say},
    model::{Note, RunId},
};
use std::path::Path;
use uuid::Uuid;

const SET_ASIDE: &str = "damaged";

impl Store {
    pub(super) fn set_aside_if_damaged<T: Stored>(&self, name: &str) -> Result<(), Phrase> {
        if !self.folder.join(name).is_file() || self.damage::<T>(name).is_none() {
            return Ok(());
        }
        // The same file may be damaged twice.
        let new_name = format!("{SET_ASIDE}/{}.{}", name.replace('/', "-"), Uuid::new_v4());
        self.rename(name, &new_name)
    }

    /// Says where files have been set aside, until the person has cleared them away.
    pub fn set_aside_notice(&self) -> Option<Phrase> {
        let path: &Path = &self.folder.join(SET_ASIDE);
        match self.entries(SET_ASIDE) {
            Ok(names) if names.is_empty() => None,
            Ok(names) => Some(say!("state-set-aside", count = names.len(), path = path)),
            Err(problem) => Some(problem),
        }
    }

    /// What a run's card has to tell. Its drafts and the history come with their own problems.
    pub fn problems_for(&self, run_id: &RunId) -> Vec<Phrase> {
        let mut problems = Vec::new();
        problems.extend(self.damage::<seen::Seen>(&seen::seen_file(run_id)));
        problems.extend(self.damage::<code::CodeChoices>(&code::choices_file(run_id)));
        problems.extend(self.damage::<LastMessage>(&last_messages::file(run_id)));
        problems.extend(self.shared_damage());
        problems.extend(self.set_aside_notice());
        // Whoever has decided here without adopting has answered the hint.
        if self.history_length() == 0 {
            problems.extend(self.strays(&[run_id]));
        }
        problems
    }

    /// What is wrong with each file that cannot be read, apart from the journal.
    pub fn damaged_files(&self) -> Vec<Phrase> {
        let mut problems = self.shared_damage();
        problems.extend(self.candidates().err());
        problems.extend(self.damage::<super::label::Label>(super::label::FILE));
        problems.extend(self.damage_in::<seen::Seen>(seen::FOLDER));
        problems.extend(self.damage_in::<code::CodeChoices>(code::FOLDER));
        problems.extend(self.damage_in::<LastMessage>(last_messages::FOLDER));
        problems.extend(self.damage_in::<super::Notified>(super::notified::FOLDER));
        problems.extend(self.damage_in::<super::hosts::HookRun>(super::hosts::FOLDER));
        problems.extend(self.damage_in::<super::Presented>(super::presented::FOLDER));
        problems.extend(self.damage_in::<super::CheckRun>(super::checks::FOLDER));
        problems.extend(self.damage_in::<Conversation>(conversations::FOLDER));
        match self.entries(drafts::FOLDER) {
            Ok(run_folders) => {
                for folder in run_folders {
                    problems.extend(self.damage_in::<Note>(&folder));
                }
            }
            Err(problem) => problems.push(problem),
        }
        problems
    }

    /// The files that may concern any run.
    pub(super) fn shared_damage(&self) -> Vec<Phrase> {
        let mut problems = self.damage_in::<Handover>(handovers::FOLDER);
        problems.extend(self.damage_in::<super::HeldReceipt>(super::receipts::FOLDER));
        problems.extend(self.damage::<claims::Claims>(claims::FILE));
        problems.extend(self.damage::<Cancel>(presence::CANCEL));
        problems
    }

    fn damage_in<T: Stored>(&self, folder: &str) -> Vec<Phrase> {
        match self.list(folder) {
            Ok(names) => names.iter().flat_map(|it| self.damage::<T>(it)).collect(),
            Err(problem) => vec![problem],
        }
    }

    fn damage<T: Stored>(&self, name: &str) -> Option<Phrase> {
        self.load::<T>(name).err()
    }
}
