//! Notes that have not been sent yet. Each has a file of its own, so two consoles never overwrite each other's.

use super::{Store, Stored, file_name};
use crate::{
    base::{Phrase, files},
    model::{Note, RunId},
};
use std::{collections::BTreeMap, path::PathBuf};
use uuid::Uuid;

pub const FOLDER: &str = "drafts";
const LOCK: &str = "drafts";
/// The change file that is written after every change to a draft, so that consoles have one file to watch. It
/// holds the writer's process id.
const CHANGED: &str = "drafts.changed";

fn run_folder(run_id: &RunId) -> String {
    format!("{FOLDER}/{}", file_name(run_id))
}

fn draft_file(run_id: &RunId, note: &Note) -> String {
    format!("{}/{}.json", run_folder(run_id), note.id)
}

impl Stored for Note {
    const VERSION: u32 = 1;
}

impl Store {
    /// The drafts that can be read, and what is wrong with the first that cannot.
    pub fn drafts(&self, run_id: &RunId) -> (Vec<Note>, Option<Phrase>) {
        let (mut notes, mut problem) = (Vec::new(), None);
        for store in self.with_inherited() {
            let names = store.list(&run_folder(run_id)).unwrap_or_else(|cause| {
                problem.get_or_insert(cause);
                Vec::new()
            });
            for name in names {
                match store.load::<Note>(&name) {
                    Ok(note) => notes.extend(note),
                    Err(cause) => problem = problem.or(Some(cause)),
                }
            }
        }
        (notes, problem)
    }

    /// Whether the run has a draft that was written in this very checkout.
    pub fn has_own_drafts(&self, run_id: &RunId) -> bool {
        let related = self.related();
        let mut stores = related.former.iter().chain([self]);
        let folder = run_folder(run_id);
        stores.any(|store| store.list(&folder).is_ok_and(|names| !names.is_empty()))
    }

    /// How many drafts each of these runs has.
    pub fn draft_counts<'a>(
        &self,
        run_ids: impl Iterator<Item = &'a RunId>,
    ) -> BTreeMap<RunId, usize> {
        // A folder that cannot be listed is told on the run's card.
        let mut by_folder = BTreeMap::new();
        for store in self.with_inherited() {
            for folder in store.entries(FOLDER).unwrap_or_default() {
                let count = store.list(&folder).unwrap_or_default().len();
                *by_folder.entry(folder).or_insert(0) += count;
            }
        }
        let mut counts = BTreeMap::new();
        for id in run_ids.filter(|_| !by_folder.is_empty()) {
            if let Some(&count @ 1..) = by_folder.get(&run_folder(id)) {
                counts.insert(id.clone(), count);
            }
        }
        counts
    }

    /// A draft from a checkout that has gone stays in that one's folder.
    fn holder_of(&self, name: &str) -> Store {
        let mut stores = self.with_inherited().into_iter();
        stores
            .find(|store| store.folder.join(name).exists())
            .unwrap_or(self.clone())
    }

    /// Saves `note` in place of the version that its writer knew as `before`; an empty one is removed.
    /// Words that another console has saved meanwhile are kept as a draft of their own.
    pub fn save_draft(
        &self,
        run_id: &RunId,
        note: &Note,
        before: Option<&Note>,
    ) -> Result<(), Phrase> {
        let _turn = self.lock(LOCK)?;
        let name = draft_file(run_id, note);
        let holder = self.holder_of(&name);
        if let Ok(Some(stored)) = holder.load::<Note>(&name)
            && !stored.says_the_same_as(note)
            && !before.is_some_and(|before| stored.says_the_same_as(before))
        {
            let other = Note {
                id: Uuid::new_v4(),
                ..stored
            };
            self.save(&draft_file(run_id, &other), &other)?;
        }
        if note.is_empty() {
            holder.discard::<Note>(&name)?;
        } else {
            holder.save(&name, note)?;
        }
        self.announce_drafts()
    }

    /// Removes the drafts of notes that are on record as sent. One that has been edited since stays.
    pub fn drop_sent_drafts(&self, run_id: &RunId, sent: &[Note]) -> Result<(), Phrase> {
        if sent.is_empty() {
            return Ok(());
        }
        let _turn = self.lock(LOCK)?;
        for note in sent {
            let name = draft_file(run_id, note);
            let holder = self.holder_of(&name);
            match holder.load::<Note>(&name) {
                Ok(Some(stored)) if !stored.says_the_same_as(note) => {}
                _ => holder.discard::<Note>(&name)?,
            }
        }
        self.announce_drafts()
    }

    fn announce_drafts(&self) -> Result<(), Phrase> {
        self.put(CHANGED, std::process::id().to_string().as_bytes())
    }

    pub fn drafts_changed_path(&self) -> PathBuf {
        self.folder.join(CHANGED)
    }

    /// Whether the last change to any draft was this process's own.
    pub fn has_changed_drafts_last(&self) -> bool {
        files::read(&self.drafts_changed_path())
            .is_ok_and(|id| id == std::process::id().to_string().as_bytes())
    }
}
