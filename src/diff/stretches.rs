//! Divides a difference into what is shown, and what one row stands for.

use super::{Counterpart, Difference, Fate, Fold, Folds};
use std::ops::Range;

/// Lines in a row, by their positions among the changes.
#[derive(Debug, PartialEq, Eq)]
pub struct Stretch<'a> {
    pub changes: Range<usize>,
    pub hidden: Option<Hidden>,
    /// The unindented line that the stretch's end stands under.
    pub section: &'a str,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    Unchanged,
    /// Unchanged lines, with this many among them that have changed in layout alone.
    Layout(usize),
    Moved(Fate, Counterpart),
}

/// What the person wants to see, besides the changes that are not folded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Wanted {
    /// How many unchanged lines stand around a change.
    pub context: usize,
    /// The hidden stretches that have been opened.
    pub opened: Vec<Range<usize>>,
    /// The lines of the new text that have a note.
    pub noted: Vec<usize>,
}

impl Difference {
    pub fn stretches<'a>(
        &self,
        new: &[&'a str],
        folds: &Folds,
        wanted: &Wanted,
    ) -> Vec<Stretch<'a>> {
        let is_shown = self.shown_lines(folds, wanted);
        let mut stretches: Vec<Stretch> = Vec::new();
        let mut section = "";
        for (at, change) in self.changes.iter().enumerate() {
            let hidden = match folds.at(at) {
                _ if is_shown[at] => None,
                None => Some(Hidden::Unchanged),
                Some(Fold::Layout) => Some(Hidden::Layout(1)),
                Some(Fold::Moved(other)) => Some(Hidden::Moved(change.fate, other)),
            };
            let title = change.new.and_then(|line| self.title(new[line - 1]));
            section = title.unwrap_or(section);
            let line = Stretch {
                changes: at..at + 1,
                hidden,
                section,
            };
            if !stretches.last_mut().is_some_and(|last| last.take_in(&line)) {
                stretches.push(line);
            }
        }
        stretches
    }

    fn shown_lines(&self, folds: &Folds, wanted: &Wanted) -> Vec<bool> {
        let is_kept = |at: &usize| self.changes[*at].fate == Fate::Kept;
        let count = self.changes.len();
        let mut is_shown = Vec::with_capacity(count);
        for (at, change) in self.changes.iter().enumerate() {
            let has_note = change.new.is_some_and(|line| wanted.noted.contains(&line));
            is_shown.push(has_note || !is_kept(&at) && folds.at(at).is_none());
        }
        // A stretch with folded changes opens those, and one without opens whole.
        let opened = wanted.opened.iter().filter(|range| range.end <= count);
        let (unchanged, folded): (Vec<_>, Vec<_>) = opened
            .cloned()
            .partition(|range| range.clone().all(|at| is_kept(&at)));
        for at in folded.into_iter().flatten().filter(|at| !is_kept(at)) {
            is_shown[at] = true;
        }
        // Moved lines keep their neighbours, which show where they have landed.
        let is_moved = |at| matches!(folds.at(at), Some(Fold::Moved(_)));
        let is_centre: Vec<bool> = (0..count).map(|at| is_shown[at] || is_moved(at)).collect();
        let mut spread = |order: &mut dyn Iterator<Item = usize>| {
            let mut left = 0;
            for at in order {
                if is_centre[at] {
                    left = wanted.context;
                } else if left > 0 && is_kept(&at) {
                    is_shown[at] = true;
                    left -= 1;
                } else {
                    left = 0;
                }
            }
        };
        spread(&mut (0..count));
        spread(&mut (0..count).rev());
        for at in unchanged.into_iter().flatten() {
            is_shown[at] = true;
        }
        is_shown
    }
}

impl<'a> Stretch<'a> {
    /// Grows by the next line, if that belongs with it.
    fn take_in(&mut self, next: &Stretch<'a>) -> bool {
        use Hidden::{Layout, Moved, Unchanged};
        self.hidden = match (self.hidden, next.hidden) {
            (None, None) => None,
            (Some(own @ (Unchanged | Layout(_))), Some(Unchanged)) => Some(own),
            (Some(Unchanged), Some(Layout(count))) => Some(Layout(count)),
            (Some(Layout(count)), Some(Layout(more))) => Some(Layout(count + more)),
            (Some(Moved(fate, from)), Some(Moved(next_fate, to)))
                if (fate, from.file) == (next_fate, to.file)
                    && to.line == from.line + self.changes.len() =>
            {
                self.hidden
            }
            _ => return false,
        };
        (self.changes.end, self.section) = (next.changes.end, next.section);
        true
    }
}
