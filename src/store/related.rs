//! The state of other checkouts that counts here. State follows its checkout through a move that its
//! birth proves, and stays with the repository when a worktree is removed.

use super::{
    Store,
    label::Label,
    roster::{HAS_RELATED, Roster},
};
use crate::base::{Phrase, files, sync::lock};
use std::{fs, path::PathBuf, sync::Arc};

#[derive(Debug)]
pub struct Related {
    /// This very checkout's stores from before it was moved.
    pub former: Vec<Store>,
    /// The stores of worktrees that have gone. What was said there stays on record, but is told to no agent here.
    pub removed: Vec<Store>,
    /// The list of the checkouts that are still there. Their notes are their own.
    pub roster: Arc<Roster>,
}

impl Store {
    pub(super) fn related(&self) -> Arc<Related> {
        let mut known = lock(&self.related);
        Arc::clone(known.get_or_insert_with(|| self.find_related(None)))
    }

    /// Looks again, for when a worktree may have come or gone. Says whether one has.
    pub fn renew_related(&self) -> bool {
        let before = self.related();
        let now = self.find_related(Some(&before.roster));
        *lock(&self.related) = Some(Arc::clone(&now));
        !Arc::ptr_eq(&before.roster, &now.roster)
    }

    fn find_related(&self, outdated: Option<&Arc<Roster>>) -> Arc<Related> {
        let own = Label::of(self.checkout.root());
        let roster = self.roster(&own, outdated);
        let others = || roster.others.iter().filter(|it| it.0 != self.folder);
        let (mut former, mut removed, mut former_labels) = (Vec::new(), Vec::new(), Vec::new());
        for (folder, label) in others().filter(|(_, label)| label.has_birth_of(&own)) {
            // A snapshot of a disk has the same births, while the original is still there.
            if label.path == own.path || label.is_away() {
                former.push(self.other(folder));
                former_labels.push(label);
            }
        }
        for (folder, label) in others().filter(|(_, label)| !label.has_birth_of(&own)) {
            let is_in_doubt = label.repository_birth.is_none() && roster.has_predecessor;
            let is_of_repository = (label.shares_repository(&own) && !is_in_doubt)
                || former_labels.iter().any(|it| label.shares_repository(it));
            if is_of_repository && !label.is_of_main_checkout() && !roster.present.contains(folder)
            {
                removed.push(self.other(folder));
            }
        }
        Arc::new(Related {
            former,
            removed,
            roster,
        })
    }

    pub(super) fn other(&self, folder: &std::path::Path) -> Store {
        Store::in_folder(folder.to_owned(), &self.checkout)
    }

    /// Returns this store, and then those of the checkouts that have gone.
    pub(super) fn with_inherited(&self) -> Vec<Store> {
        let related = self.related();
        let own = std::slice::from_ref(self);
        [own, &related.former, &related.removed].concat()
    }

    /// The folders of all the repository's checkouts, this one's first.
    pub(super) fn all_folders(&self) -> Vec<PathBuf> {
        let inherited = self.with_inherited().into_iter().map(|store| store.folder);
        inherited
            .chain(self.related().roster.present.iter().cloned())
            .collect()
    }

    /// Reads a file that is named after its content, and so is the same in whichever checkout has it.
    pub(super) fn read_anywhere(&self, name: &str) -> Option<Vec<u8>> {
        let read = |folder: &PathBuf| files::read(&folder.join(name)).ok();
        read(&self.folder).or_else(|| self.all_folders().iter().find_map(read))
    }

    /// Whether its checkout is still the one at that path.
    pub fn is_current(&self) -> bool {
        Store::new(self.state_folder(), &self.checkout).folder == self.folder
    }

    /// Puts on record that gatecard is used here. A moved checkout takes its old folder along.
    pub fn enrol(&self) -> Result<(), Phrase> {
        let own = Label::of(self.checkout.root());
        if Label::read(&self.folder).as_ref() == Some(&own) || !self.is_current() {
            return Ok(());
        }
        // A folder is not taken along on the strength of an earlier look.
        if !self.related().former.is_empty() {
            self.renew_related();
        }
        let related = self.related();
        for store in &related.removed {
            store.tie_to_repository(&own)?;
        }
        for store in &related.former {
            self.take_along(store, &own)?;
        }
        if !own.is_of_main_checkout() || !related.removed.is_empty() {
            self.of_repository(&own).put(HAS_RELATED, b"")?;
        }
        self.save_label(&own)?;
        if !related.former.is_empty() {
            self.renew_related();
        }
        Ok(())
    }

    /// Takes over a former folder. Where this checkout has a folder already, the old one stays and is read beside it.
    pub(super) fn take_along(&self, former: &Store, own: &Label) -> Result<(), Phrase> {
        if fs::rename(&former.folder, &self.folder).is_ok() {
            return self.save_label(own);
        }
        self.of_repository(own).put(HAS_RELATED, b"")?;
        former.save_label(&own.read_beside())
    }

    /// Labels this store as part of the repository of `own`. It keeps its birth, so that a worktree that
    /// returns finds it again.
    pub(super) fn tie_to_repository(&self, own: &Label) -> Result<(), Phrase> {
        let Some(label) = Label::read(&self.folder) else {
            return Ok(());
        };
        self.save_label(&Label {
            repository: own.repository.clone(),
            repository_birth: own.repository_birth.clone(),
            ..label
        })
    }

    /// Has the repository's other checkouts read the approvals again.
    pub(super) fn announce_approval(&self) -> Result<(), Phrase> {
        let main = self.of_repository(&Label::of(self.checkout.root()));
        if main.folder.join(HAS_RELATED).exists() {
            main.put(HAS_RELATED, b"")?;
        }
        Ok(())
    }
}
