//! The notes among the reader's lines.

use super::{Reader, Wanted};
use crate::{
    model::TrackedNote,
    present::document::{Layout, Line, Place},
};
use std::ops::RangeInclusive;
use uuid::Uuid;

impl Reader {
    /// Returns the one note that differs from what is laid out, if it stands where it stood.
    pub fn only_changed_note(&self, notes: &[TrackedNote]) -> Option<Uuid> {
        let same = self
            .notes
            .iter()
            .zip(notes)
            .take_while(|(old, new)| old == new)
            .count();
        let (old, new) = (&self.notes[same..], &notes[same..]);
        match (old.split_first(), new.split_first()) {
            (Some((removed, rest)), _) if rest == new => Some(removed.note.id),
            (_, Some((added, rest))) if rest == old => Some(added.note.id),
            (Some((old, rest)), Some((new, new_rest))) if rest == new_rest => {
                let stays =
                    old.note.anchor == new.note.anchor && old.stands_after == new.stands_after;
                (stays && old.note.id == new.note.id).then_some(new.note.id)
            }
            _ => None,
        }
    }

    /// Renews one note under its passage. `group` is its place in the present layout, and its lines.
    pub fn replace_note(&mut self, id: Uuid, group: Option<(usize, Vec<Line>)>) {
        self.fix_place();
        let (at, lines) = group.unwrap_or_default();
        let old = self
            .rows_of_note(id)
            .map_or(at..at, |rows| *rows.start()..rows.end() + 1);
        self.layout.replace(old, lines);
        self.place_cursor();
    }

    /// Renews one note of the list, and the count above it. `page` is a list of that note alone.
    pub fn replace_listed_note(&mut self, id: Uuid, page: Layout) {
        let (mut above, mut own) = (Vec::new(), Vec::new());
        for line in page.lines {
            let part = if line.place == Place::Note(id) {
                &mut own
            } else {
                &mut above
            };
            part.push(Line::new(self.layout.adopt(line.row), line.place));
        }
        self.replace_note(id, Some((0, own)));
        let first = self.layout.outline.first().map_or(0, |heading| heading.at);
        self.layout.replace(0..first, above);
        self.place_cursor();
    }

    pub(super) fn rows_of_note(&self, id: Uuid) -> Option<RangeInclusive<usize>> {
        let is_its = |line: &Line| line.place == Place::Note(id);
        let first = self.layout.lines.iter().position(is_its)?;
        let count = self.layout.lines[first..]
            .iter()
            .take_while(|line| is_its(line))
            .count();
        Some(first..=first + count - 1)
    }

    /// Puts the cursor on a note, also in a layout that is yet to be made.
    pub fn go_to_note(&mut self, id: Uuid) {
        self.wanted = Wanted::Note(id);
        self.to_reveal = Some(id);
        self.place_cursor();
    }

    /// Ends a jump to a file or a note, once the rows and the height of the page are known.
    pub fn finish_jump(&mut self) {
        if let Wanted::File(_) | Wanted::Row = self.wanted {
            self.wanted = Wanted::AsItIs;
        }
        if let Some(id) = self.to_reveal.take()
            && let Some(rows) = self.rows_of_note(id)
        {
            let lowest_top = (rows.end() + 1).saturating_sub(self.rows());
            self.top = self.top.max(lowest_top).min(self.cursor);
            self.put_cursor(self.cursor);
        }
    }
}
