//! The files in a run's `evidence` folder.

use crate::{
    gate::Gate,
    model::{ProjectPath, Situation},
};
use std::{collections::BTreeSet, fs};

/// How many entries of the folders are looked at.
const MOST_ENTRIES: usize = 500;

/// Lists the files in the folder beside the run file, and in that beside the plan. Links to folders are not followed.
pub(super) fn files(run: &Situation) -> Vec<ProjectPath> {
    let beside_plan = run
        .document_for(Gate::Tp)
        .and_then(|plan| plan.path.rsplit_once('/'));
    let holders = [run.folder()]
        .into_iter()
        .chain(beside_plan.map(|(folder, _)| folder));
    let mut folders: BTreeSet<String> =
        holders.map(|folder| format!("{folder}/evidence")).collect();
    folders.retain(|folder| {
        run.checkout
            .root()
            .join(folder)
            .symlink_metadata()
            .is_ok_and(|it| it.is_dir())
    });
    let (mut found, mut left) = (Vec::new(), MOST_ENTRIES);
    while let Some(folder) = folders.pop_first() {
        // What cannot be listed cannot be opened either, and no approval covers it.
        let entries = fs::read_dir(run.checkout.root().join(&folder))
            .into_iter()
            .flatten()
            .flatten();
        for entry in entries.take(left) {
            left -= 1;
            let path = format!("{folder}/{}", entry.file_name().to_string_lossy());
            if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.insert(path);
            } else if run.sources.get(&path).is_none() {
                found.push(path.into());
            }
        }
    }
    found.sort();
    found
}
