//! The handle that reads and cannot settle.

use crate::{base::Phrase, locale::Locale, project::Project, store::Store};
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
