//! The changed lines that a person need not read: those with a new layout, and those that have moved.
//!
//! A person approves what is folded without reading it. So folds come from the two texts alone, and in
//! doubt there is none.

mod layout;
mod lexer;
mod moved;
#[cfg(test)]
mod tests;

use super::{Difference, Fate, units::lines_of};
use layout::Tokens;
use rayon::prelude::*;
use std::sync::OnceLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Layout,
    Moved(Counterpart),
}

/// Where a moved line has come from, or gone to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counterpart {
    /// The file's position among those that were compared.
    pub file: usize,
    pub line: usize,
}

/// The fold of each line of one difference.
#[derive(Clone, Debug, Default)]
pub struct Folds(Vec<Option<Fold>>);

/// One file with its two versions.
pub struct Compared<'a> {
    path: &'a str,
    old: Version<'a>,
    new: Version<'a>,
    difference: &'a Difference,
}

struct Version<'a> {
    text: &'a str,
    lines: Vec<&'a str>,
    tokens: OnceLock<Option<Tokens<'a>>>,
}

impl<'a> Version<'a> {
    fn new(text: &'a str) -> Version<'a> {
        Version {
            text,
            lines: lines_of(text),
            tokens: OnceLock::new(),
        }
    }

    fn tokens(&self, path: &str) -> Option<&Tokens<'a>> {
        let tokens = self.tokens.get_or_init(|| Tokens::new(self.text, path));
        tokens.as_ref()
    }
}

impl<'a> Compared<'a> {
    pub fn new(path: &'a str, old: &'a str, new: &'a str, difference: &'a Difference) -> Self {
        Compared {
            path,
            old: Version::new(old),
            new: Version::new(new),
            difference,
        }
    }
}

impl Folds {
    /// Finds the folds of each file, in time that is linear in their size.
    pub fn find(files: &[Compared]) -> Vec<Folds> {
        let mut folds: Vec<Folds> = files.par_iter().map(Folds::of_layout).collect();
        moved::fold(files, &mut folds);
        folds
    }

    fn of_layout(file: &Compared) -> Folds {
        let changes = &file.difference.changes;
        let mut folds = vec![None; changes.len()];
        // The row that stands for a single line would save nothing.
        for block in layout::find(file).into_iter().filter(|it| it.len() > 1) {
            for at in block.filter(|&at| changes[at].fate != Fate::Kept) {
                folds[at] = Some(Fold::Layout);
            }
        }
        Folds(folds)
    }

    /// Returns the fold of the line at this position among the changes.
    pub fn at(&self, change: usize) -> Option<Fold> {
        self.0.get(change).copied().flatten()
    }

    pub fn iter(&self) -> impl Iterator<Item = Fold> {
        self.0.iter().flatten().copied()
    }
}
