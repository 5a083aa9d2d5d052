//! All notes of a run under the card's count of them.

use super::note_notices;
use crate::{
    base::text::{Row, Tone},
    locale::Locale,
    model::{NoteState, TrackedNote},
    present::{document::Layout, notes},
    review::Inspection,
};
use std::collections::BTreeSet;
use uuid::Uuid;

/// Resolved notes come last, but those that are to `stay` keep their places.
pub fn notes_in_order<'a>(review: &'a Inspection, stay: &BTreeSet<Uuid>) -> Vec<&'a TrackedNote> {
    let mut listed: Vec<_> = review.notes.iter().collect();
    listed.sort_by_key(|tracked| {
        tracked.state == NoteState::Resolved && !stay.contains(&tracked.note.id)
    });
    listed
}

pub fn notes_page(
    review: &Inspection,
    listed: Vec<&TrackedNote>,
    locale: &Locale,
    columns: usize,
) -> Layout {
    let mut layout = Layout::default();
    for notice in note_notices(review) {
        layout.push(Row::new(&locale.say(&notice.phrase), notice.tone).wrapped(columns));
    }
    if review.notes.is_empty() {
        layout.push(Row::new(&locale.get("notes-none"), Tone::Muted).wrapped(columns));
    }
    notes::add_listed(&mut layout, listed, locale, columns);
    layout
}
