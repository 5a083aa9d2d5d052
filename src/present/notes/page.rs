//! The page of notes: each with its passage, or with what has been made of it.

use super::{
    TrackedNote,
    rows::{label, passage_remark, progress, quote_rows, words},
};
use crate::{
    base::{
        say,
        text::{Row, Tone},
    },
    locale::Locale,
    model::NoteState,
    present::document::{Layout, Place},
};
use std::collections::HashMap;
use uuid::Uuid;

/// How many rows of a passage's change stand beside its note.
const MOST_CHANGED_ROWS: usize = 14;

/// Writes notes for one width, and remembers their rows, so that a long list is quickly made again.
#[derive(Default)]
pub struct NoteWriter {
    columns: usize,
    written: HashMap<Uuid, Written>,
}

struct Written {
    tracked: TrackedNote,
    label: String,
    rows: Vec<Row>,
}

impl NoteWriter {
    /// Adds the notes to `layout`, in the order given.
    pub fn add<'a>(
        &mut self,
        layout: &mut Layout,
        notes: impl IntoIterator<Item = &'a TrackedNote>,
        locale: &Locale,
        columns: usize,
    ) {
        let mut earlier = std::mem::take(&mut self.written);
        if std::mem::replace(&mut self.columns, columns) != columns {
            earlier.clear();
        }
        for tracked in notes {
            let id = tracked.note.id;
            let known = earlier
                .remove(&id)
                .filter(|written| written.tracked == *tracked);
            let written = known.unwrap_or_else(|| write(tracked, locale, columns));
            layout.gap();
            layout.begin_section(1, written.label.clone());
            layout.push_at(Place::Note(id), written.rows.iter().cloned());
            self.written.insert(id, written);
        }
    }
}

fn write(tracked: &TrackedNote, locale: &Locale, columns: usize) -> Written {
    let inner = columns.saturating_sub(2).max(1);
    let label = locale.say(&label(&tracked.note));
    let mut rows = title(tracked, &label, locale).hanging(&sign(tracked), columns);
    for row in passage(tracked, locale, inner)
        .into_iter()
        .chain(words(tracked, locale, inner))
    {
        rows.push(Row::new("  ", Tone::Plain).then(&row));
    }
    Written {
        tracked: tracked.clone(),
        label,
        rows,
    }
}

fn sign(tracked: &TrackedNote) -> Row {
    match tracked.state {
        NoteState::Draft => Row::new("○ ", Tone::Accent),
        NoteState::Open => Row::new("● ", Tone::Accent.bold()),
        NoteState::Resolved | NoteState::Withdrawn => Row::new("✓ ", Tone::Good),
    }
}

fn title(tracked: &TrackedNote, label: &str, locale: &Locale) -> Row {
    let mut row = Row::new(label, Tone::Plain.bold());
    for (phrase, tone) in [Some(progress(tracked)), passage_remark(tracked)]
        .into_iter()
        .flatten()
    {
        row.push(" · ", Tone::Muted);
        row.push(&locale.say(&phrase), tone);
    }
    row
}

fn passage(tracked: &TrackedNote, locale: &Locale, columns: usize) -> Vec<Row> {
    let anchor = &tracked.note.anchor;
    let (Some(path), Some(rewording)) = (anchor.path(), &tracked.rewording) else {
        return quote_rows(anchor, columns);
    };
    let mut rows = Layout::changed_rows(path, &rewording.before, &rewording.after, columns);
    // Added lines alone do not say what the note is about.
    if !rows.iter().any(|row| row.text().starts_with('-')) {
        rows.splice(..0, quote_rows(anchor, columns));
    }
    if rows.len() > MOST_CHANGED_ROWS {
        let more = say!(
            "note-more-changes",
            count = rows.len() + 1 - MOST_CHANGED_ROWS
        );
        rows.truncate(MOST_CHANGED_ROWS - 1);
        rows.extend(Row::new(&locale.say(&more), Tone::Muted).wrapped(columns));
    }
    rows
}
