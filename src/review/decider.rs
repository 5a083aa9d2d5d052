//! The handle that can settle a person's answer. Its work is in `open`, `settle` and `recover`.

use super::{Observer, inbox::Activity};
use crate::{
    approve::Commands,
    base::Phrase,
    locale::Locale,
    model::{Checkout, Purpose},
    project::{Catalog, Project},
    signing::KeyChoice,
    store::{JournalWriter, Store},
};
use std::{
    path::{Path, PathBuf},
    sync::Arc,
};

/// A project and gatecard's state for it, with the means to write.
pub struct Decider {
    pub project: Project,
    pub locale: Arc<Locale>,
    pub store: Store,
    /// Trouble with the set-up, such as a broken language pack, that a person should hear of once.
    pub warnings: Vec<Phrase>,
    pub(super) journal: JournalWriter,
    pub commands: Commands,
    pub code_wish: super::CodeWish,
    /// The key from the variable or the settings.
    pub signing_key: Option<KeyChoice>,
    pub notify_command: Option<super::NotifyCommand>,
    /// The checks of the settings, for all projects.
    pub checks: Vec<super::checks::Check>,
    pub purpose: Purpose,
}

impl Decider {
    /// Creates the handle for `project`.
    /// `state` is the folder for all projects; `command` is AGDF's, if the person has named it.
    pub fn new(
        project: Project,
        (locale, warnings): (Locale, Vec<Phrase>),
        state: &Path,
        command: Option<PathBuf>,
    ) -> Decider {
        let store = Store::new(state, project.checkout());
        Decider::assemble(project, (Arc::new(locale), warnings), store, command)
    }

    /// Returns the same person's handle for another checkout, whose folder it reads to tell whose state is its own.
    pub fn at(&self, checkout: &Checkout) -> Decider {
        let project = Project::at(checkout.clone());
        let language = (Arc::clone(&self.locale), Vec::new());
        let store = self.store.at(project.checkout());
        let other = Decider::assemble(project, language, store, self.commands.choice());
        Decider {
            code_wish: self.code_wish.clone(),
            signing_key: self.signing_key.clone(),
            notify_command: self.notify_command.clone(),
            checks: self.checks.clone(),
            ..other
        }
    }

    pub fn observer(&self) -> Observer<'_> {
        Observer {
            project: &self.project,
            locale: &self.locale,
            store: &self.store,
            warnings: &self.warnings,
        }
    }

    pub fn activity(&self, catalog: &Catalog) -> Activity {
        let ids = || catalog.runs().map(|run| run.id());
        let drafts = self.store.draft_counts(ids());
        let with_own_drafts = drafts.keys().filter(|id| self.store.has_own_drafts(id));
        let needs_command = catalog
            .runs()
            .any(|run| run.generation().is_some() && run.situation.ready().is_some());
        Activity {
            awaited: self.store.awaited(ids()),
            with_own_drafts: with_own_drafts.cloned().collect(),
            drafts,
            lacks_command: needs_command && self.commands.candidates().is_empty(),
        }
    }

    fn assemble(
        project: Project,
        (locale, warnings): (Arc<Locale>, Vec<Phrase>),
        store: Store,
        command: Option<PathBuf>,
    ) -> Decider {
        let journal = JournalWriter::new(store.state_folder(), project.checkout());
        let commands = Commands::new(&project, command);
        Decider {
            project: project.with_store(store.clone()),
            locale,
            store,
            warnings,
            journal,
            commands,
            code_wish: super::CodeWish::Usual,
            signing_key: None,
            notify_command: None,
            checks: Vec::new(),
            purpose: Purpose::Decide,
        }
    }
}
