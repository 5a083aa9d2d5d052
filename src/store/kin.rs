//! The state of the repository's other checkouts, by which history, notes and old texts outlast a
//! removed worktree and a move.

use super::{
    Store,
    label::Label,
    roster::{self, Roster, are_gone},
    seen::{self, Seen},
};
use crate::{
    agdf,
    base::{Phrase, files},
    code::Worktrees,
    model::{Checkout, Digests, RunId},
    swarm,
};
use percent_encoding::percent_decode_str;
use std::{
    fs,
    path::Path,
    sync::{Arc, PoisonError},
};

/// In the main checkout's folder. Without it, a checkout that has no worktrees is spared the search.
const HAS_KIN: &str = "kin.known";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// It has gone. What was said there stays on record, but is told to no agent here.
    Removed,
    /// This very checkout, before it was moved.
    Former,
    /// It is still there, and its notes are its own. Only its approvals count, where a run shows them.
    Sibling,
}

#[derive(Debug)]
pub struct Relative {
    pub store: Store,
    pub relation: Relation,
}

impl Store {
    pub(super) fn kin(&self) -> Arc<[Relative]> {
        let mut known = self.kin.lock().unwrap_or_else(PoisonError::into_inner);
        Arc::clone(known.get_or_insert_with(|| Search::new(self).relatives().into()))
    }

    /// Looks again, for when a worktree may have come or gone. Says whether one has.
    pub fn has_other_kin(&self) -> bool {
        let gist = |kin: Arc<[Relative]>| {
            Vec::from_iter(kin.iter().map(|it| (it.store.folder.clone(), it.relation)))
        };
        let before = gist(self.kin());
        self.look_for_kin_again();
        before != gist(self.kin())
    }

    fn look_for_kin_again(&self) {
        *self.roster() = None;
        *self.kin.lock().unwrap_or_else(PoisonError::into_inner) = None;
    }

    /// This store, and then those of the checkouts that have gone.
    pub(super) fn with_inherited(&self) -> Vec<Store> {
        let mut stores = vec![self.clone()];
        for relative in self.kin().iter() {
            if relative.relation != Relation::Sibling {
                stores.push(relative.store.clone());
            }
        }
        stores
    }

    /// For a file that is named after its content, and so is the same in whichever checkout has it.
    pub(super) fn read_anywhere(&self, name: &str) -> Option<Vec<u8>> {
        let read = |store: &Store| files::read(&store.folder.join(name)).ok();
        read(self).or_else(|| self.kin().iter().find_map(|relative| read(&relative.store)))
    }

    /// Puts on record that gatecard is used here. A moved checkout takes its old folder along, and
    /// those that have gone are tied to the repository for good.
    pub fn enrol(&self) -> Result<(), Phrase> {
        let own = Label::of(
            &self.checkout,
            Worktrees::find(self.checkout.root()).as_ref(),
        );
        if Label::read(&self.folder).as_ref() == Some(&own) {
            return Ok(());
        }
        // What is written here must not rest on an earlier look.
        self.look_for_kin_again();
        for Relative { store, relation } in self.kin().iter() {
            // Where the place is taken, the old folder stays and is read beside it.
            if *relation == Relation::Former && fs::rename(&store.folder, &self.folder).is_ok() {
                continue;
            }
            let label = match relation {
                Relation::Removed => Label {
                    path: None,
                    birth: None,
                    ..own.clone()
                },
                Relation::Former => Label {
                    path: None,
                    ..own.clone()
                },
                Relation::Sibling if Label::read(&store.folder).is_some() => continue,
                Relation::Sibling => Label {
                    path: Some(store.checkout.root().to_owned()),
                    birth: None,
                    ..own.clone()
                },
            };
            store.save_label(&label)?;
        }
        if !own.is_of_main_checkout()
            || self
                .kin()
                .iter()
                .any(|relative| relative.store.folder.exists())
        {
            Store::new(self.state_folder(), &Checkout::new(&own.repository)).put(HAS_KIN, b"")?;
        }
        self.save_label(&own)?;
        self.look_for_kin_again();
        Ok(())
    }
}

struct Search<'a> {
    store: &'a Store,
    worktrees: Option<Worktrees>,
    own: Label,
    /// Once this checkout is enrolled, the labels say all.
    is_enrolled: bool,
}

impl Search<'_> {
    fn new(store: &Store) -> Search<'_> {
        let worktrees = Worktrees::find(store.checkout.root());
        let own = Label::of(&store.checkout, worktrees.as_ref());
        Search {
            store,
            worktrees,
            is_enrolled: Label::read(&store.folder).as_ref() == Some(&own),
            own,
        }
    }

    /// `None` for a checkout that has never had kin.
    fn roster(&self) -> Option<Arc<Roster>> {
        let lent = self.store.roster().clone();
        if let Some(roster) = lent
            && roster.repository == self.own.repository
        {
            return Some(roster);
        }
        let listed = roster::listed(self.store.state_folder(), self.worktrees.as_ref());
        let is_alone = self.own.is_of_main_checkout() && listed.len() <= 1;
        if self.is_enrolled && is_alone && !self.store.folder.join(HAS_KIN).exists() {
            return None;
        }
        let roster = Arc::new(Roster::read(self.store, &self.own.repository, listed));
        *self.store.roster() = Some(Arc::clone(&roster));
        Some(roster)
    }

    fn relatives(&self) -> Vec<Relative> {
        let Some(roster) = self.roster() else {
            return Vec::new();
        };
        let mut others = Vec::new();
        for (folder, label) in &roster.labels {
            if *folder != self.store.folder {
                let checkout = roster.listed.get(folder).unwrap_or(&self.store.checkout);
                others.push((label, Store::in_folder(folder.clone(), checkout)));
            }
        }

        let mut earlier_places = Vec::new();
        for (label, store) in others.iter().filter(|_| !self.is_enrolled) {
            if let Some(label) = label
                && label.repository != self.own.repository
                && (self.has_same_birth(label) || self.knows_a_run_here(store))
                && are_gone(vec![label.repository.clone()]) == [true]
            {
                earlier_places.push(label.repository.clone());
            }
        }

        let (mut relatives, mut siblings) = (Vec::new(), Vec::new());
        for (label, store) in others {
            if roster.listed.contains_key(&store.folder) {
                siblings.push(store);
                continue;
            }
            let relation = match label {
                Some(label)
                    if label.repository == self.own.repository && self.has_same_birth(label) =>
                {
                    Relation::Former
                }
                Some(label) if label.repository == self.own.repository => Relation::Removed,
                Some(label) if earlier_places.contains(&label.repository) => {
                    self.relation_after_move(label)
                }
                // Version 0.1 wrote no label.
                None if !self.is_enrolled && self.knows_a_run_here(&store) => Relation::Removed,
                _ => continue,
            };
            relatives.push(Relative { store, relation });
        }

        for store in siblings {
            let relation = if roster.deleted.contains(&store.folder) {
                Relation::Removed
            } else {
                Relation::Sibling
            };
            relatives.push(Relative { store, relation });
        }
        relatives
    }

    fn relation_after_move(&self, label: &Label) -> Relation {
        if self.has_same_birth(label)
            || (label.is_of_main_checkout() && self.own.is_of_main_checkout())
        {
            Relation::Former
        } else {
            Relation::Removed
        }
    }

    fn has_same_birth(&self, label: &Label) -> bool {
        label.birth.is_some() && label.birth == self.own.birth
    }

    /// Whether the person has seen there, word for word, a document that one of the runs here has.
    fn knows_a_run_here(&self, other: &Store) -> bool {
        let root = self.store.checkout.root();
        for name in other.list(seen::FOLDER).unwrap_or_default() {
            let encoded = Path::new(&name)
                .file_stem()
                .unwrap_or_default()
                .to_string_lossy();
            let id = RunId::from(&*percent_decode_str(&encoded).decode_utf8_lossy());
            let place = match id.swarm_name() {
                Some(name) => root.join(swarm::FOLDER).join(name),
                None => root.join(agdf::run_file(&id)),
            };
            if !place.exists() {
                continue;
            }
            let seen: Seen = other.load(&name).ok().flatten().unwrap_or_default();
            for (path, digest) in &seen.documents {
                if files::read_inside(root, path)
                    .is_ok_and(|(bytes, _)| Digests::of(&bytes).text == *digest)
                {
                    return true;
                }
            }
        }
        false
    }
}
