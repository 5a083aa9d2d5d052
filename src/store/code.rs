//! What is kept about code: the person's choices for a run, and the texts of files that they decided on.

use super::{Store, Stored, file_name};
use crate::{
    base::{Phrase, text},
    model::{FileMark, ObjectId, ProjectPath, RunId},
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

pub const FOLDER: &str = "code";
/// A text has no room for a version, so its folder carries it.
const TEXTS: &str = "code-texts/v1";
const LONGEST_TEXT: usize = 1 << 20;
const ALL_TEXTS: u64 = 64 << 20;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct CodeChoices {
    pub base: Option<ObjectId>,
    /// Each file as it was when the person marked it.
    pub viewed: BTreeMap<ProjectPath, FileMark>,
}

impl Stored for CodeChoices {
    const VERSION: u32 = 1;
}

pub fn choices_file(run_id: &RunId) -> String {
    format!("{FOLDER}/{}.json", file_name(run_id))
}

fn text_file(mark: &FileMark) -> String {
    format!(
        "{TEXTS}/{}",
        file_name(mark.rsplit(' ').next().unwrap_or_default())
    )
}

impl Store {
    /// Empty if their file cannot be read, which the card tells.
    pub fn code_choices(&self, run_id: &RunId) -> CodeChoices {
        self.load(&choices_file(run_id))
            .ok()
            .flatten()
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

    pub fn code_text(&self, mark: &FileMark) -> Option<String> {
        let bytes = self.read_anywhere(&text_file(mark))?;
        Some(text::canonical(&bytes).into_owned())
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
        let marks =
            Vec::from_iter((10..80).map(|number| FileMark::from(format!("100644 {number}"))));
        store
            .keep_code_texts(&Vec::from_iter(marks.iter().map(|mark| (mark, &*text))))
            .unwrap();
        assert_eq!(store.entries(TEXTS).unwrap().len(), 64);
        assert!(store.code_text(&marks[0]).is_none() && store.code_text(&marks[69]).is_some());
    }
}
