//! The copies of code in the state folder. They let a later change be shown as a difference.

use crate::{
    base::Phrase,
    code::{Repository, Storage},
    review::{CodeView, Decider},
};
use std::collections::BTreeSet;

impl Decider {
    /// Keeps the texts of the changed files. What a filter may be there to encrypt is not kept.
    pub(in crate::review) fn keep_code(&self, view: &CodeView) -> Result<(), Phrase> {
        let mut texts = Vec::new();
        for (file, _) in view.files() {
            if let Some(side) = &file.new
                && let Some(text) = side.text()
                && !matches!(side.storage, Storage::Filtered(_))
            {
                texts.push((&file.mark, text.as_str()));
            }
        }
        self.store.keep_code_texts(&texts)
    }

    /// Removes the copies of files that are now kept out of Git, whether or not the files are still there.
    pub(in crate::review) fn remove_copies_of_ignored_files(&self) -> Result<(), Phrase> {
        let history = self.store.history();
        let mut copies = BTreeSet::new();
        for decision in &history.decisions {
            if let Some(code) = &decision.code {
                copies.extend(&code.files);
            }
        }
        copies.retain(|(_, mark)| self.store.has_code_text(mark));
        if copies.is_empty() {
            return Ok(());
        }
        // The card tells if Git is missing or fails, and the next run that is opened tries again.
        let paths = copies.iter().map(|(path, _)| *path).collect();
        let repository = Repository::discover(self.project.root());
        let Ok(Ok(ignored)) = repository.map(|repository| repository.ignored(&paths)) else {
            return Ok(());
        };
        for (_, mark) in copies.iter().filter(|(path, _)| ignored.contains(*path)) {
            self.store.remove_code_text(mark)?;
        }
        for sent in history.run_ids().flat_map(|id| history.sent_notes(id)) {
            let anchor = &sent.note.anchor;
            if let Some(digest) = anchor.written_on()
                && anchor.path().is_some_and(|path| ignored.contains(path))
            {
                self.store.remove_text(digest)?;
            }
        }
        Ok(())
    }
}
