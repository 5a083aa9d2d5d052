//! The handle that reads and cannot settle.

use crate::{
    base::Phrase, locale::Locale, model::Decision, present::card, project::Project, store::Store,
};
use std::sync::Arc;

/// A project and gatecard's state for it. It has neither AGDF's command nor a way to append to the
/// journal, so the agent's side gets this.
pub struct Observer {
    pub project: Project,
    pub locale: Arc<Locale>,
    pub store: Store,
    /// Trouble with the set-up, such as a broken language pack, that a person should hear of once.
    pub warnings: Vec<Phrase>,
}

impl Observer {
    /// The message for the agent, with the notes that it has been sent on this version before.
    pub fn message(&self, decision: &Decision) -> String {
        let notes = self.store.history().notes_up_to(decision);
        let project = &self.project;
        let run = project.open(&decision.run_id, &project.surroundings());
        card::message(&run, decision.gate, decision.outcome, &notes, &self.locale)
    }
}
