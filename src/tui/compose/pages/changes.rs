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
        document::diff::{self, Change},
    },
    tui::compose::pieces::quote_bar,
};

/// The line number and its blank.
const NUMBER_COLUMNS: usize = 5;

/// A note whose line has been changed or removed.
struct Answered<'a> {
    note: &'a Note,
    old_line: usize,
}

impl Page<'_> {
    pub(super) fn changes(&mut self) {
        let review = &self.open.review;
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
        let hunks = diff::hunks(old, &new);
        let mut answered = Vec::new();
        for note in notes {
            match line_of(note, path, old) {
                Some(old_line)
                    if hunks
                        .iter()
                        .flatten()
                        .any(|change| removes(change, old_line)) =>
                {
                    answered.push(Answered { note, old_line });
                }
                _ if is_about_another_file(note, path) => {}
                line => self.note_apart(note, line),
            }
        }
        if hunks.is_empty() {
            self.say(&say!("changes-same-text"), Tone::Muted);
        }
        for hunk in &hunks {
            self.hunk(hunk, &answered);
        }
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
                .push(Row::new(quote, Tone::Muted).hanging(&quote_bar(), self.columns));
        }
        self.layout.push(self.note_rows(note, 0));
    }

    /// A note waits for the end of the changed lines, so that it stands under their replacement.
    fn hunk(&mut self, hunk: &[Change], answered: &[Answered]) {
        self.layout.gap();
        let mut waiting = Vec::new();
        for change in hunk {
            let is_unchanged = change.old.is_some() && change.new.is_some();
            if is_unchanged {
                self.layout.push(waiting.drain(..));
            }
            let number = change.new.or(change.old).unwrap_or(0);
            let lead = Row::new(&format!("{number:>4} "), Tone::Muted).then(&change.sign);
            self.layout.push(change.row.hanging(&lead, self.columns));
            for Answered { note, old_line } in answered {
                if removes(change, *old_line) {
                    waiting.extend(self.note_rows(note, NUMBER_COLUMNS));
                }
            }
        }
        self.layout.push(waiting);
    }
}

fn removes(change: &Change, old_line: usize) -> bool {
    change.old == Some(old_line) && change.new.is_none()
}

fn is_about_another_file(note: &Note, path: &str) -> bool {
    matches!(note.anchor.passage(), Some(passage) if passage.path != path)
}
