//! How many watches a system should be given.

use notify::{RecommendedWatcher, Watcher, WatcherKind};
use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

/// With its usual limit of open files, macOS allows a process 21 watched paths.
const MOST_TREES: usize = 12;

/// Says whether one watch covers a whole tree, as on macOS and Windows. Those must not get many: macOS runs out of
/// open files, and Windows cannot rename a folder while something in it is watched.
pub fn cover_trees() -> bool {
    matches!(
        RecommendedWatcher::kind(),
        WatcherKind::Fsevent | WatcherKind::ReadDirectoryChangesWatcher
    )
}

/// Returns a few trees that hold all these folders. If there are too many, siblings give way to their parent.
pub fn trees_around<'a>(folders: impl IntoIterator<Item = &'a PathBuf>) -> BTreeSet<PathBuf> {
    let mut trees = outermost(folders.into_iter().map(PathBuf::as_path).collect());
    while trees.len() > MOST_TREES {
        let has_sibling = |tree: &Path| {
            trees
                .iter()
                .filter(|other| other.parent() == tree.parent())
                .count()
                > 1
        };
        let raised = trees
            .iter()
            .map(|tree| tree.parent().filter(|_| has_sibling(tree)).unwrap_or(tree));
        let fewer = outermost(raised.collect());
        if fewer == trees {
            break;
        }
        trees = fewer;
    }
    trees.into_iter().map(Path::to_owned).collect()
}

fn outermost(folders: BTreeSet<&Path>) -> Vec<&Path> {
    let mut outer: Vec<&Path> = Vec::new();
    // A folder sorts right before all that lie in it.
    for folder in folders {
        if !outer.last().is_some_and(|last| folder.starts_with(last)) {
            outer.push(folder);
        }
    }
    outer
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_checkouts_take_few_trees() {
        let of_checkout = |n| {
            [
                format!("/work/w{n}"),
                format!("/work/w{n}/.agdf"),
                format!("/home/state/gatecard/w{n}"),
            ]
            .map(PathBuf::from)
        };
        let trees = |count| trees_around(&Vec::from_iter((0..count).flat_map(of_checkout)));
        assert_eq!(
            trees(1),
            ["/home/state/gatecard/w0", "/work/w0"]
                .map(PathBuf::from)
                .into()
        );
        assert_eq!(
            trees(40),
            ["/home/state/gatecard", "/work"].map(PathBuf::from).into()
        );
    }
}
