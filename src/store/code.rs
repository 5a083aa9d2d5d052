//! What is kept about code: the person's choices for a run, and the texts of files that they decided on.

use super::{Store, Stored, file_name, migrate::with_its_line_ends};
use crate::{
    base::Phrase,
    code::KnownDigests,
    model::{FileMark, ObjectId, ProjectPath, RunId, TextDigest},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const FOLDER: &str = "code";
/// The folder of the kept texts. It carries the version, for which a text has no room.
const TEXTS: &str = "code-texts/v1";
const DIGESTS: &str = "code-digests/v1";
const IN_GIT: &str = "git.known";
const LONGEST_TEXT: usize = 1 << 20;
const ALL_TEXTS: u64 = 64 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CodeChoices {
    pub base: Option<ObjectId>,
    /// HEAD as it was last seen before TP was approved.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub start: Option<ObjectId>,
    /// TP has been seen approved, so the start moves no more.
    #[serde(default, rename = "planned")]
    pub is_planned: bool,
    /// Each file as it was when the person marked it.
    pub viewed: BTreeMap<ProjectPath, FileMark>,
    /// The change that each marked file had then.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub viewed_changes: BTreeMap<ProjectPath, ViewedChange>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ViewedChange {
    /// The base's version, or `None` for a new file.
    pub from: Option<ObjectId>,
    /// The digest of the changed lines and those around them.
    pub digest: TextDigest,
}

impl Stored for CodeChoices {
    const VERSION: u32 = 1;
}

pub fn choices_file(run_id: &RunId) -> String {
    format!("{FOLDER}/{}.json", file_name(run_id))
}

fn text_file(mark: &FileMark) -> String {
    let digest = mark.rsplit(' ').next().unwrap_or_default();
    format!("{TEXTS}/{}", file_name(digest))
}

impl Store {
    /// Returns the choices for a run. They are empty if their file cannot be read, which the card tells.
    pub fn code_choices(&self, run_id: &RunId) -> CodeChoices {
        self.load_readable(&choices_file(run_id))
            .unwrap_or_default()
    }

    pub fn change_code_choices(
        &self,
        run_id: &RunId,
        change: impl FnOnce(&mut CodeChoices),
    ) -> Result<(), Phrase> {
        let _turn = self.lock(FOLDER)?;
        let mut choices = self.code_choices(run_id);
        change(&mut choices);
        self.save(&choices_file(run_id), &choices)
    }

    /// Keeps these texts, and lets the oldest go once all together take too much room.
    pub fn keep_code_texts(&self, texts: &[(&FileMark, &str)]) -> Result<(), Phrase> {
        for (mark, text) in texts {
            if text.len() <= LONGEST_TEXT {
                self.put(&text_file(mark), text.as_bytes())?;
            }
        }
        let mut kept = Vec::new();
        for name in self.entries(TEXTS)? {
            // Another process may be pruning too.
            if let Ok(file) = self.folder.join(&name).metadata() {
                kept.push((file.modified().ok(), file.len(), name));
            }
        }
        kept.sort();
        let mut total = 0;
        for (_, length, name) in kept.into_iter().rev() {
            total += length;
            if total > ALL_TEXTS {
                self.remove(&name)?;
            }
        }
        Ok(())
    }

    pub fn has_code_text(&self, mark: &FileMark) -> bool {
        let mut stores = self.with_inherited().into_iter();
        stores.any(|store| store.folder.join(text_file(mark)).exists())
    }

    pub fn remove_code_text(&self, mark: &FileMark) -> Result<(), Phrase> {
        for store in self.with_inherited() {
            store.remove(&text_file(mark))?;
        }
        Ok(())
    }

    /// Returns the digests of the last look at the code. Without them every file is hashed again.
    pub fn known_digests(&self) -> KnownDigests {
        let text = std::fs::read_to_string(self.folder.join(DIGESTS));
        KnownDigests::parse(text.unwrap_or_default())
    }

    /// Keeps the digests for the next look. If that fails, the look is only slower, and the card tells
    /// that the state folder cannot be written.
    pub fn keep_digests(&self, digests: &KnownDigests) {
        if let Some(text) = digests.to_text() {
            let _ = self.put(DIGESTS, text.as_bytes());
        }
    }

    /// Makes the next look hash every file. If that fails, the next answer is stale again.
    pub fn forget_digests(&self) {
        let _ = self.remove(DIGESTS);
    }

    /// Whether a console or the hook has seen this checkout in a Git repository.
    pub fn was_in_git(&self) -> bool {
        self.folder.join(IN_GIT).exists()
    }

    pub fn note_that_it_is_in_git(&self) -> Result<(), Phrase> {
        if self.was_in_git() {
            return Ok(());
        }
        self.put(IN_GIT, b"")
    }

    pub fn code_text(&self, mark: &FileMark) -> Option<String> {
        let bytes = self.read_anywhere(&text_file(mark))?;
        Some(with_its_line_ends(String::from_utf8(bytes).ok()?, mark))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Checkout;

    #[test]
    fn the_texts_are_bounded_and_the_newest_stay() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::new(folder.path(), &Checkout::new("/shop".as_ref()));
        let text = "x".repeat(LONGEST_TEXT);
        let marks: Vec<_> = (10..80)
            .map(|number| FileMark::from(format!("100644 {number}")))
            .collect();
        store
            .keep_code_texts(&marks.iter().map(|mark| (mark, &*text)).collect::<Vec<_>>())
            .unwrap();
        assert_eq!(store.entries(TEXTS).unwrap().len(), 64);
        assert!(store.code_text(&marks[0]).is_none() && store.code_text(&marks[69]).is_some());
    }
}
