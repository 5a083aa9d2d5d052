//! One look at the checkouts that Git lists and at the folders of state. It is the same for all
//! worktrees of a repository, so those that are opened together share it.

use super::{
    Store,
    label::{self, Label},
};
use crate::{base::patience, code::Worktrees, model::Checkout};
use std::{
    collections::{BTreeMap, BTreeSet},
    path::{Path, PathBuf},
    sync::{Arc, MutexGuard, PoisonError},
};

/// A repository's checkouts, by their folders of state.
pub type Listed = BTreeMap<PathBuf, Checkout>;

#[derive(Debug)]
pub struct Roster {
    /// The project's place in the main checkout.
    pub repository: PathBuf,
    pub listed: Listed,
    /// Every folder of state, of whichever repository.
    pub labels: Vec<(PathBuf, Option<Label>)>,
    /// The folders of state of worktrees that were deleted by hand, which Git keeps on its list.
    pub deleted: BTreeSet<PathBuf>,
}

pub fn listed(state_folder: &Path, worktrees: Option<&Worktrees>) -> Listed {
    let mut listed = Listed::new();
    for checkout in worktrees.into_iter().flat_map(Worktrees::listed) {
        listed.insert(Store::new(state_folder, &checkout).folder, checkout);
    }
    listed
}

impl Roster {
    pub fn read(store: &Store, repository: &Path, listed: Listed) -> Roster {
        let mut labels = Vec::new();
        let (mut siblings, mut roots) = (Vec::new(), Vec::new());
        for folder in label::folders_in(store.state_folder()) {
            if folder != store.folder
                && let Some(checkout) = listed.get(&folder)
            {
                siblings.push(folder.clone());
                roots.push(checkout.root().to_owned());
            }
            let label = Label::read(&folder);
            labels.push((folder, label));
        }

        let mut deleted = BTreeSet::new();
        for (folder, is_gone) in siblings.into_iter().zip(are_gone(roots)) {
            if is_gone {
                deleted.insert(folder);
            }
        }
        Roster {
            repository: repository.to_owned(),
            listed,
            labels,
            deleted,
        }
    }
}

impl Store {
    pub(super) fn roster(&self) -> MutexGuard<'_, Option<Arc<Roster>>> {
        self.roster.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Spares a new store its first look, if the last one here has seen its checkout.
    pub fn lend_roster(&self, new: &Store) {
        let roster = self.roster().clone();
        *new.roster() = roster.filter(|roster| roster.listed.contains_key(&new.folder));
    }
}

/// A folder that does not answer counts as still there.
pub fn are_gone(paths: Vec<PathBuf>) -> Vec<bool> {
    let count = paths.len();
    if count == 0 {
        return Vec::new();
    }
    let look = move || {
        paths
            .iter()
            .map(|path| matches!(path.try_exists(), Ok(false)))
            .collect()
    };
    patience::within(patience::FOR_A_FOLDER / 10, look).unwrap_or(vec![false; count])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::kin::Relation;
    use std::{fs, process::Command};

    fn git(folder: &Path, line: &str) {
        let status = Command::new("git")
            .args([
                "-c",
                "user.name=test",
                "-c",
                "user.email=test@example.invalid",
            ])
            .args(line.split(' '))
            .env_clear()
            .env("PATH", std::env::var_os("PATH").unwrap())
            .current_dir(folder)
            .status();
        assert!(status.unwrap().success());
    }

    fn kin_of(store: &Store) -> BTreeMap<PathBuf, Relation> {
        let kin = store.kin();
        BTreeMap::from_iter(kin.iter().map(|it| (it.store.folder.clone(), it.relation)))
    }

    #[test]
    fn a_lent_roster_gives_the_same_kin_until_the_next_look() {
        let scratch = tempfile::tempdir().unwrap();
        let top = dunce::canonicalize(scratch.path()).unwrap();
        let store = |name: &str| Store::new(&top.join("state"), &Checkout::new(&top.join(name)));
        let main = top.join("main");
        git(&top, "init -q main");
        git(&main, "commit -q --allow-empty -m first");
        store("main").enrol().unwrap();
        for name in ["borrower", "staying", "removed", "deleted"] {
            git(&main, &format!("worktree add -q ../{name}"));
            store(name).enrol().unwrap();
        }
        git(&main, "worktree remove ../removed");
        fs::remove_dir_all(top.join("deleted")).unwrap();

        let (lender, borrower) = (store("main"), store("borrower"));
        lender.kin();
        lender.lend_roster(&borrower);
        let mut expected = BTreeMap::from([
            (store("main").folder, Relation::Sibling),
            (store("staying").folder, Relation::Sibling),
            (store("removed").folder, Relation::Removed),
            (store("deleted").folder, Relation::Removed),
        ]);
        assert_eq!(kin_of(&store("borrower")), expected);

        git(&main, "worktree remove ../staying");
        assert_eq!(kin_of(&borrower), expected);
        assert!(borrower.has_other_kin());
        expected.insert(store("staying").folder, Relation::Removed);
        assert_eq!(kin_of(&borrower), expected);
    }
}
