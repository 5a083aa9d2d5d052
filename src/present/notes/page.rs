//! The page of notes: each with its passage, or with what has been made of it.

use super::rows::{numbered_label, passage_remark, progress, quote_rows};
use crate::{
    base::{
        say,
        text::{Row, Tone},
    },
    locale::Locale,
    model::{NoteState, TrackedNote},
    present::document::{Layout, Place},
};

/// How many rows of a passage's change stand beside its note.
const MOST_CHANGED_ROWS: usize = 14;

/// Adds the notes to `layout`, in the order given.
pub fn add_listed<'a>(
    layout: &mut Layout,
    notes: impl IntoIterator<Item = &'a TrackedNote>,
    locale: &Locale,
    columns: usize,
) {
    let inner = columns.saturating_sub(2).max(1);
    for tracked in notes {
        let label = numbered_label(&tracked.note, locale);
        let mut rows = title(tracked, &label, locale).hanging(&symbol(tracked), columns);
        let mut body = passage(tracked, locale, inner);
        body.extend(super::whole_thread(tracked, locale, inner));
        for row in body {
            rows.push(Row::new("  ", Tone::Plain).then(&row));
        }
        layout.gap();
        layout.begin_section(1, label);
        layout.push_at(Place::Note(tracked.note.id), rows);
    }
}

fn symbol(tracked: &TrackedNote) -> Row {
    match tracked.state {
        NoteState::Draft => Row::new("○ ", Tone::Accent),
        NoteState::Open => Row::new("● ", Tone::Accent.bold()),
        NoteState::Resolved | NoteState::Withdrawn => Row::new("✓ ", Tone::Good),
    }
}

fn title(tracked: &TrackedNote, label: &str, locale: &Locale) -> Row {
    let mut row = Row::new(label, Tone::Plain.bold());
    for (phrase, tone) in std::iter::once(progress(tracked)).chain(passage_remark(tracked)) {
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
        let count = rows.len() + 1 - MOST_CHANGED_ROWS;
        let more = say!("note-more-changes", count = count);
        rows.truncate(MOST_CHANGED_ROWS - 1);
        rows.extend(Row::new(&locale.say(&more), Tone::Muted).wrapped(columns));
    }
    rows
}
