//! One look at the checkouts that Git lists and at the folders of state. It is the same for all
//! worktrees of a repository, so those that are opened together share it.

use super::{
    Store,
    label::{self, Label},
};
use crate::{
    base::{files::Stamp, sync::lock, timeout},
    code::Worktrees,
    model::{Approvals, Checkout},
};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::PathBuf,
    sync::{Arc, Mutex},
};

/// A change file that is in the main checkout's folder, once there has been other state of the repository. It
/// is written again at each approval. Without it, a checkout that has no worktrees is spared the look.
pub const HAS_RELATED: &str = "kin.known";

/// The last look at each repository.
pub type Rosters = Arc<Mutex<BTreeMap<PathBuf, Arc<Mutex<Option<Arc<Roster>>>>>>>;

#[derive(Debug, Default)]
pub struct Roster {
    listed: BTreeSet<Checkout>,
    /// The folders of the checkouts that are there, also of those that have moved.
    pub present: BTreeSet<PathBuf>,
    /// The labelled folders, of whichever repository, whose path is not that of such a checkout.
    pub others: Vec<(PathBuf, Label)>,
    /// Another repository was at this path before.
    pub has_predecessor: bool,
    change_file: PathBuf,
    approvals: Mutex<Option<(Stamp, Arc<Approvals>)>>,
}

impl Roster {
    fn read(store: &Store, own: &Label) -> Roster {
        let worktrees = Worktrees::find(store.checkout.root());
        let listed: BTreeSet<_> = worktrees.iter().flat_map(Worktrees::listed).collect();
        let main = store.of_repository(own);
        let first_folder = |checkout| label::first_folder(store.state_folder(), checkout);
        let mut roster = Roster {
            has_predecessor: main.folder != first_folder(&main.checkout),
            change_file: main.folder.join(HAS_RELATED),
            ..Roster::default()
        };
        let is_alone = own.is_of_main_checkout() && listed.len() <= 1;
        if is_alone
            && Label::read(&store.folder).as_ref() == Some(own)
            && !roster.change_file.exists()
        {
            return roster;
        }

        // A checkout that has no label yet has the first folder at its path.
        roster.present = listed.iter().map(first_folder).collect();
        let on_disk = labels_on_disk(&listed);
        for folder in label::folders_in(store.state_folder()) {
            let Some(label) = Label::read(&folder) else {
                continue;
            };
            let place = label.path.as_deref().map(Checkout::new);
            let place = place.filter(|place| listed.contains(place));
            let is_in_place = place.is_some_and(|place| match &on_disk {
                Some(on_disk) => on_disk.get(&place).is_some_and(|here| label.fits(here)),
                None => true,
            });
            let mut heres = on_disk.iter().flat_map(BTreeMap::values);
            if is_in_place || heres.any(|here| label.has_birth_of(here)) {
                roster.present.insert(folder.clone());
            } else {
                roster.present.remove(&folder);
            }
            if !is_in_place {
                roster.others.push((folder, label));
            }
        }
        roster.listed = listed;
        roster
    }

    fn is_like(&self, other: &Roster) -> bool {
        (&self.listed, &self.present, &self.others)
            == (&other.listed, &other.present, &other.others)
    }

    /// The approvals that were given in the checkouts that are there.
    pub fn approvals(&self) -> Arc<Approvals> {
        let mut known = lock(&self.approvals);
        let stamp = Stamp::of(&self.change_file);
        known.take_if(|(then, _)| *then != stamp);
        let read = || (stamp, Arc::new(super::journal::approvals_in(&self.present)));
        Arc::clone(&known.get_or_insert_with(read).1)
    }
}

impl Store {
    /// The last look that has seen this checkout. If that is `outdated`, it looks again, and keeps the old one only if nothing differs.
    pub(super) fn roster(&self, own: &Label, outdated: Option<&Arc<Roster>>) -> Arc<Roster> {
        let repository = own.repository.clone();
        let shared = Arc::clone(lock(&self.rosters).entry(repository).or_default());
        let mut last = lock(&shared);
        if let Some(last) = &*last
            && last.listed.contains(&self.checkout)
            && !outdated.is_some_and(|outdated| Arc::ptr_eq(outdated, last))
        {
            return Arc::clone(last);
        }
        let new = Roster::read(self, own);
        last.take_if(|last| !last.is_like(&new));
        Arc::clone(last.get_or_insert(Arc::new(new)))
    }

    /// The store of the repository's main checkout.
    pub(super) fn of_repository(&self, own: &Label) -> Store {
        Store::new(self.state_folder(), &Checkout::new(&own.repository))
    }
}

/// The labels that those of these checkouts that exist would get now. `None` if one does not answer.
fn labels_on_disk(listed: &BTreeSet<Checkout>) -> Option<BTreeMap<Checkout, Label>> {
    let mut listed = listed.clone();
    timeout::within(timeout::FOR_A_FOLDER / 4, move || {
        listed.retain(|checkout| !matches!(checkout.root().try_exists(), Ok(false)));
        let labelled = |checkout: Checkout| (checkout.clone(), Label::of(checkout.root()));
        listed.into_iter().map(labelled).collect()
    })
}
