//! Removing the texts that no decision, note or "last seen" refers to.

use super::{
    Store, drafts,
    seen::{self, Seen, TEXTS, TEXTS_LOCK, text_file},
};
use crate::{
    base::Phrase,
    model::{Note, TextDigest},
};
use std::collections::BTreeSet;

impl Store {
    /// Removes the texts that nothing refers to. `noted_in_runs` gives the digests that the runs themselves
    /// note, or `None` if that is not known. Nothing is removed while anything that may refer to a text
    /// cannot be read.
    pub fn prune_texts(
        &self,
        noted_in_runs: impl FnOnce() -> Option<Vec<TextDigest>>,
    ) -> Result<(), Phrase> {
        // The first look takes no turn, since it mostly finds nothing and keys would wait for it.
        if self.unwanted_texts().is_none_or(|names| names.is_empty()) {
            return Ok(());
        }
        let Some(noted) = noted_in_runs() else {
            return Ok(());
        };
        let noted: BTreeSet<_> = noted.iter().map(text_file).collect();
        let _turn = self.lock(TEXTS_LOCK)?;
        for name in self.unwanted_texts().unwrap_or_default().difference(&noted) {
            self.remove(name)?;
        }
        Ok(())
    }

    fn unwanted_texts(&self) -> Option<BTreeSet<String>> {
        let mut names: BTreeSet<_> = self.entries(TEXTS).ok()?.into_iter().collect();
        let mut wanted = BTreeSet::new();
        let text_of = |note: &Note| note.anchor.written_on().map(text_file);

        for name in self.list(seen::FOLDER).ok()? {
            if let Some(seen) = self.load::<Seen>(&name).ok()? {
                wanted.extend(seen.digests().map(text_file));
            }
        }
        // Drafts before the history, which one that is being sent reaches before it is removed.
        for store in self.with_inherited() {
            for folder in store.entries(drafts::FOLDER).ok()? {
                for name in store.list(&folder).ok()? {
                    let draft = store.load::<Note>(&name).ok()?;
                    wanted.extend(draft.as_ref().and_then(text_of));
                }
            }
        }
        let handovers = self.handovers();
        let under_way = handovers.iter().map(|handover| &handover.decision);
        let history = self.history();
        for decision in history.decisions.iter().chain(under_way) {
            wanted.extend(decision.documents.values().map(text_file));
            wanted.extend(decision.notes.iter().filter_map(text_of));
        }
        for sent in history.run_ids().flat_map(|id| history.sent_notes(id)) {
            wanted.extend(text_of(&sent.note));
        }
        names.retain(|name| !wanted.contains(name));
        let is_all_known = history.problem.is_none()
            && self.set_aside_notice().is_none()
            && self.shared_damage().is_empty();
        is_all_known.then_some(names)
    }
}
