//! The handle that reads and cannot settle.

use super::inbox::Activity;
use crate::{
    base::Phrase,
    locale::Locale,
    project::{Catalog, Project},
    store::Store,
};
use std::sync::Arc;

/// A project and gatecard's state for it. It has neither AGDF's command nor a way to append to the
/// journal, so the agent's side gets this.
pub struct Observer<'a> {
    pub project: &'a Project,
    pub locale: &'a Arc<Locale>,
    pub store: &'a Store,
    pub warnings: &'a [Phrase],
}

impl Observer<'_> {
    pub fn activity(&self, catalog: &Catalog) -> Activity {
        let ids = || catalog.runs().map(|run| run.id());
        let drafts = self.store.draft_counts(ids());
        let with_own_drafts = drafts.keys().filter(|id| self.store.has_own_drafts(id));
        Activity {
            awaited: self.store.awaited(ids()),
            with_own_drafts: with_own_drafts.cloned().collect(),
            drafts,
        }
    }
}
