//! The page of changes: each document against a version that the person knows, with their notes.

use super::{Page, line_of};
use crate::{
    base::{
        say,
        text::{Row, Tone},
    },
    model::{Anchor, Note},
    present::{
        card::{self, Comparison, Since},
        document::{
            Gutter, Line, ShownFile,
            diff::{Difference, Fate, Kind},
        },
    },
    tui::compose::pieces::quote_bar,
};
use std::sync::Arc;

/// How many unchanged lines stand around a change.
const CONTEXT: usize = 2;

impl Page<'_> {
    pub(super) fn changes(&mut self) {
        let review = &self.open.review;
        let mut longest = 0;
        for comparison in &review.comparisons {
            longest = longest.max(
                comparison
                    .old
                    .as_deref()
                    .unwrap_or_default()
                    .lines()
                    .count(),
            );
        }
        for run in [&review.run, review.bound()] {
            for (_, bytes) in run.contents.iter() {
                longest = longest.max(bytes.iter().filter(|&&byte| byte == b'\n').count() + 1);
            }
        }
        if review.has_changes() {
            self.layout.gutter = Gutter::OldAndNew(Gutter::digits(longest));
        }
        // What the agent made of the person's notes comes first.
        let mut comparisons: Vec<&Comparison> = review.comparisons.iter().collect();
        comparisons.sort_by_key(|comparison| !matches!(comparison.since, Since::Decision(_)));
        for comparison in &comparisons {
            self.comparison(comparison);
        }
        // What has changed under the open card and is not covered above: the run file, and files
        // that are new to the run.
        for path in review.changed() {
            if comparisons
                .iter()
                .any(|comparison| comparison.path == *path)
            {
                continue;
            }
            self.heading(&say!(
                "changed-while-open",
                file = card::file_name(path),
                more = 0
            ));
            let old = review.bound().text(path).unwrap_or_default();
            self.difference(path, &old, &[]);
        }
        if self.layout.lines.is_empty() {
            self.say(&say!("changes-none"), Tone::Muted);
        }
    }

    fn comparison(&mut self, comparison: &Comparison) {
        let file = card::file_name(&comparison.path);
        self.heading(&match comparison.since {
            Since::Approval(gate) => say!("changed-since-approval", gate = gate, file = file),
            Since::Decision(_) => say!("changed-since-decision", file = file),
            Since::Seen => say!("changed-since-seen", file = file),
        });
        match (&comparison.old, &comparison.since) {
            (Some(old), Since::Decision(notes)) => self.difference(&comparison.path, old, notes),
            (Some(old), _) => self.difference(&comparison.path, old, &[]),
            (None, _) => self.say(&say!("changes-old-unknown"), Tone::Warning),
        }
    }

    /// Each note stands under the change to its line. The general note and those on untouched lines
    /// come first.
    fn difference(&mut self, path: &str, old: &str, notes: &[Note]) {
        let new = self.open.review.run.text(path).unwrap_or_default();
        let difference = Difference::new(old, &new, Kind::of(path));
        let mut answered = Vec::new();
        for note in notes {
            let line = line_of(note, path, old);
            let mut changes = difference.changes.iter();
            if changes.any(|change| change.fate == Fate::Removed && change.old == line) {
                answered.push((note, line));
            } else if !is_about_another_file(note, path) {
                self.note_apart(note, line);
            }
        }
        let first = self.layout.lines.len();
        let file = ShownFile {
            path: path.into(),
            old: Arc::new(old.to_owned()),
            new: Arc::new(new.into_owned()),
        };
        if !self
            .layout
            .add_difference(file, &difference, CONTEXT, self.room)
        {
            self.say(&say!("changes-same-text"), Tone::Muted);
        }
        let mut groups = Vec::new();
        for (note, old_line) in answered {
            let rows = self.note_rows(note, 0).into_iter();
            let lines = rows.map(|row| Line {
                row,
                ..Line::default()
            });
            groups.push((self.end_of_change(first, old_line), lines.collect()));
        }
        self.layout.insert(groups);
    }

    /// The line after those that replace `old_line`, looking from the line `first` on.
    fn end_of_change(&self, first: usize, old_line: Option<usize>) -> usize {
        let mut is_in_change = false;
        for (at, line) in self.layout.lines.iter().enumerate().skip(first) {
            match line.spot() {
                Some(spot) if spot.old.is_none() || spot.new.is_none() => {
                    is_in_change |= spot.old == old_line
                }
                _ if is_in_change => return at,
                _ => {}
            }
        }
        self.layout.lines.len()
    }

    /// `line` is where the note's passage stands, if it was found.
    fn note_apart(&mut self, note: &Note, line: Option<usize>) {
        self.layout.gap();
        let label = card::place_label(&note.anchor);
        if let (Anchor::Line(_), Some(_)) = (&note.anchor, line) {
            self.say(&label.and(say!("changes-line-untouched")), Tone::Warning);
        } else {
            self.say(&label, Tone::Muted);
        }
        if let Some(quote) = note.anchor.quote() {
            self.layout
                .push(Row::new(quote, Tone::Muted).hanging(&quote_bar(), self.beside_gutter()));
        }
        self.layout.push(self.note_rows(note, 0));
    }
}

fn is_about_another_file(note: &Note, path: &str) -> bool {
    matches!(note.anchor.passage(), Some(passage) if passage.path != path)
}
