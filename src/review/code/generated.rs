//! Which changed files a program has written. They start folded.

use super::Comparable;
use crate::{
    code::ChangedFile,
    diff::{Difference, Fate, Kind},
    model::ProjectPath,
};
use std::collections::BTreeSet;

const LOCK_FILES: [&str; 6] = [
    "package-lock.json",
    "npm-shrinkwrap.json",
    "pnpm-lock.yaml",
    "packages.lock.json",
    "go.sum",
    "gradle.lockfile",
];
const MINIFIABLE: [&str; 5] = [".js", ".mjs", ".cjs", ".css", ".map"];
/// The lines of a minified file have at least this many bytes on average.
const MINIFIED_LINE: usize = 500;
/// An edit of up to this many bytes in a minified file is quickly read.
const SMALL_EDIT: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Generated {
    ByAttribute,
    LockFile,
    Minified,
}

impl Generated {
    /// Judges a file by both of its names and both of its texts, so that no change makes a source file generated.
    pub(super) fn of(
        file: &ChangedFile,
        texts: &Comparable,
        by_attribute: &BTreeSet<ProjectPath>,
    ) -> Option<Generated> {
        let paths = || file.renamed_from.iter().chain([&file.path]);
        if file.rules_other_files() {
            None
        } else if paths().all(|path| by_attribute.contains(path)) {
            Some(Generated::ByAttribute)
        } else if paths().all(is_lock_file) {
            Some(Generated::LockFile)
        } else {
            let may_be = MINIFIABLE.iter().any(|ending| file.path.ends_with(ending));
            let is_minified = may_be && is_minified(&texts.old) && is_minified(&texts.new);
            (is_minified && !is_small_edit(texts)).then_some(Generated::Minified)
        }
    }
}

fn is_lock_file(path: &ProjectPath) -> bool {
    path.ends_with(".lock") || LOCK_FILES.contains(&path.file_name())
}

/// An absent file passes too.
fn is_minified(text: &str) -> bool {
    let visible = text.bytes().filter(u8::is_ascii_graphic).count();
    visible >= MINIFIED_LINE * text.lines().count()
}

fn is_small_edit(texts: &Comparable) -> bool {
    let difference = Difference::new(&texts.old, &texts.new, Kind::Code);
    let changed = || difference.changes.iter().filter(|it| it.fate != Fate::Kept);
    let marked: usize = changed()
        .flat_map(|it| &it.marks)
        .map(|mark| mark.len())
        .sum();
    changed().next().is_none() || (1..=SMALL_EDIT).contains(&marked)
}
