//! The difference between two texts, by line and, within changed lines, by word.

use super::{steps::Budget, units::Units, words};
use crate::base::text::markdown::{heading, is_markdown};
use similar::Algorithm;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Markdown, in which rewrapping a paragraph is no change.
    Prose,
    Code,
}

impl Kind {
    pub fn of(path: &str) -> Kind {
        if is_markdown(path) {
            Kind::Prose
        } else {
            Kind::Code
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Kept,
    Removed,
    Added,
}

/// One line. Numbers count from 1.
#[derive(Clone, Debug)]
pub struct Change {
    pub fate: Fate,
    /// A kept line has none if its paragraph was wrapped anew.
    pub old: Option<usize>,
    pub new: Option<usize>,
    /// The bytes of the line that differ. Empty if all of it does.
    pub marks: Vec<Range<usize>>,
}

impl Change {
    pub fn text<'a>(&self, old: &[&'a str], new: &[&'a str]) -> &'a str {
        match (self.new, self.old) {
            (Some(line), _) => new[line - 1],
            (None, Some(line)) => old[line - 1],
            (None, None) => "",
        }
    }
}

/// Every line of the new text, with the removed ones in their places.
#[derive(Clone, Debug)]
pub struct Difference {
    pub kind: Kind,
    pub changes: Vec<Change>,
}

/// Changed lines in a row. Lines count from 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Their positions among the changes.
    pub changes: Range<usize>,
    pub old: Range<usize>,
    pub new: Range<usize>,
}

impl Block {
    /// Returns all from this block to the end of a later one.
    pub fn up_to(&self, last: &Block) -> Block {
        Block {
            changes: self.changes.start..last.changes.end,
            old: self.old.start..last.old.end,
            new: self.new.start..last.new.end,
        }
    }
}

pub struct Hunk<'a> {
    pub changes: &'a [Change],
    /// Their positions among all changes.
    pub positions: Range<usize>,
    /// The heading, or in code the unindented line, that it stands under.
    pub section: String,
}

impl Difference {
    pub fn new(old: &str, new: &str, kind: Kind) -> Difference {
        Comparer::new(old, new, kind, Detail::Words).finish()
    }

    /// Compares code by line alone, which is several times as quick. [`Difference::mark_words`] does the rest.
    pub fn of_lines(old: &str, new: &str) -> Difference {
        Comparer::new(old, new, Kind::Code, Detail::Lines).finish()
    }

    /// Marks the changed words of code in these blocks.
    pub fn mark_words<'b>(
        &mut self,
        old: &str,
        new: &str,
        blocks: impl Iterator<Item = &'b Block>,
    ) {
        let mut comparer = Comparer::new(old, new, Kind::Code, Detail::Words);
        comparer.changes = std::mem::take(&mut self.changes);
        for block in blocks {
            comparer.mark_words(block.changes.start, block.old.clone(), block.new.clone());
        }
        self.changes = comparer.changes;
    }

    pub fn blocks(&self) -> Vec<Block> {
        let mut blocks: Vec<Block> = Vec::new();
        let (mut old, mut new) = (0, 0);
        for (at, change) in self.changes.iter().enumerate() {
            let line = Block {
                changes: at..at + 1,
                old: old..change.old.unwrap_or(old),
                new: new..change.new.unwrap_or(new),
            };
            (old, new) = (line.old.end, line.new.end);
            match blocks.last_mut() {
                _ if change.fate == Fate::Kept => {}
                Some(last) if last.changes.end == at => *last = last.up_to(&line),
                _ => blocks.push(line),
            }
        }
        blocks
    }

    /// The changed stretches, each with `context` lines around it.
    pub fn hunks(&self, new_lines: &[&str], context: usize) -> Vec<Hunk<'_>> {
        let mut stretches: Vec<(Range<usize>, &str)> = Vec::new();
        let mut section = "";
        for (at, change) in self.changes.iter().enumerate() {
            if change.fate != Fate::Kept {
                let start = at.saturating_sub(context);
                let end = at.saturating_add(context).min(self.changes.len() - 1) + 1;
                match stretches.last_mut() {
                    Some((last, _)) if start <= last.end => last.end = end,
                    _ => stretches.push((start..end, section)),
                }
            }
            if let Some(line) = change.new {
                section = self.title(new_lines[line - 1]).unwrap_or(section);
            }
        }
        let mut hunks = Vec::new();
        for (range, section) in stretches {
            hunks.push(Hunk {
                changes: &self.changes[range.clone()],
                positions: range,
                section: section.to_owned(),
            });
        }
        hunks
    }

    pub(super) fn title<'a>(&self, line: &'a str) -> Option<&'a str> {
        match self.kind {
            Kind::Prose => heading(line).map(|(_, title)| title),
            Kind::Code => line.starts_with(char::is_alphabetic).then_some(line),
        }
    }
}

#[derive(PartialEq)]
enum Detail {
    Lines,
    Words,
}

struct Comparer<'a> {
    detail: Detail,
    old: Units<'a>,
    new: Units<'a>,
    kind: Kind,
    budget: Budget,
    changes: Vec<Change>,
}

impl<'a> Comparer<'a> {
    fn new(old: &'a str, new: &'a str, kind: Kind, detail: Detail) -> Comparer<'a> {
        Comparer {
            old: Units::new(old, kind),
            new: Units::new(new, kind),
            kind,
            detail,
            budget: Budget::new(),
            changes: Vec::new(),
        }
    }

    fn finish(mut self) -> Difference {
        self.changes.reserve(self.new.lines.len());
        self.compare();
        Difference {
            kind: self.kind,
            changes: self.changes,
        }
    }

    fn compare(&mut self) {
        let (old, new) = (&self.old.keys, &self.new.keys);
        for step in self.budget.steps(Algorithm::Patience, old, new) {
            if !step.is_same {
                let (old, new) = self.lines_of(step.old, step.new);
                self.compare_lines(old, new);
                continue;
            }
            for (old_unit, new_unit) in step.old.zip(step.new) {
                let (old, new) = self.lines_of(old_unit..old_unit + 1, new_unit..new_unit + 1);
                self.keep(old, new);
            }
        }
    }

    fn lines_of(&self, old: Range<usize>, new: Range<usize>) -> (Range<usize>, Range<usize>) {
        (
            self.old.starts[old.start]..self.old.starts[old.end],
            self.new.starts[new.start]..self.new.starts[new.end],
        )
    }

    /// Paragraphs that differ may still share lines.
    fn compare_lines(&mut self, old: Range<usize>, new: Range<usize>) {
        if self.kind == Kind::Code {
            return self.replace(old, new);
        }
        let (old_lines, new_lines) = (&self.old.lines[old.clone()], &self.new.lines[new.clone()]);
        for step in self.budget.steps(Algorithm::Patience, old_lines, new_lines) {
            let old = old.start + step.old.start..old.start + step.old.end;
            let new = new.start + step.new.start..new.start + step.new.end;
            if step.is_same {
                self.keep(old, new);
            } else {
                self.replace(old, new);
            }
        }
    }

    fn keep(&mut self, old: Range<usize>, new: Range<usize>) {
        for (within, at) in new.enumerate() {
            let old = (within < old.len()).then_some(old.start + within + 1);
            self.add(Fate::Kept, old, Some(at + 1));
        }
    }

    fn add(&mut self, fate: Fate, old: Option<usize>, new: Option<usize>) {
        self.changes.push(Change {
            fate,
            old,
            new,
            marks: Vec::new(),
        });
    }

    fn replace(&mut self, old: Range<usize>, new: Range<usize>) {
        let first = self.changes.len();
        for at in old.clone() {
            self.add(Fate::Removed, Some(at + 1), None);
        }
        for at in new.clone() {
            self.add(Fate::Added, None, Some(at + 1));
        }
        if self.detail == Detail::Words {
            self.mark_words(first, old, new);
        }
    }

    /// The removed lines stand from `first` on among the changes, and the added ones right after them.
    fn mark_words(&mut self, first: usize, old: Range<usize>, new: Range<usize>) {
        if old.is_empty() || new.is_empty() {
            return;
        }
        let (removed, added) =
            self.changes[first..first + old.len() + new.len()].split_at_mut(old.len());
        let old = words::Block {
            lines: &self.old.lines[old.clone()],
            continues: &self.old.continues[old],
            changes: removed,
        };
        let new = words::Block {
            lines: &self.new.lines[new.clone()],
            continues: &self.new.continues[new],
            changes: added,
        };
        words::mark(old, new, self.kind, &mut self.budget);
    }
}
