//! The handle that reads and cannot settle.

use crate::{base::Phrase, locale::Locale, project::Project, store::Store};
use std::sync::Arc;

/// A project and gatecard's state for it. It has neither AGDF's command nor a way to append to the
/// journal, so the agent's side gets this.
pub struct Observer<'a> {
    pub project: &'a Project,
    pub locale: &'a Arc<Locale>,
    pub store: &'a Store,
    pub warnings: &'a [Phrase],
}
