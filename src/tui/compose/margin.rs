//! The notes between the lines of a document, a difference or a swarm's tasks.

use crate::{
    locale::Locale,
    model::{Anchor, Digests, NoteState, TextDigest, TrackedNote},
    present::{
        document::{Layout, Line, Place, WIDEST_PROSE},
        notes,
    },
    review::Inspection,
};
use std::{cell::OnceCell, collections::BTreeMap, sync::Arc};

/// Returns the lines of each unresolved `listed` note that has a place in `layout`, for [`Layout::insert`].
pub fn notes(
    layout: &Layout,
    review: &Inspection,
    listed: &[TrackedNote],
    locale: &Locale,
    columns: usize,
) -> Vec<(usize, Vec<Line>)> {
    let columns = columns
        .saturating_sub(layout.gutter.columns())
        .min(WIDEST_PROSE);
    let unresolved = || {
        listed
            .iter()
            .filter(|tracked| tracked.state != NoteState::Resolved)
    };
    let mut places = Vec::new();
    for (file, shown) in layout.files.iter().enumerate() {
        let own: Vec<_> = unresolved()
            .filter(|tracked| tracked.note.anchor.path() == Some(&shown.path))
            .collect();
        if own.is_empty() {
            continue;
        }
        let ends = RowEnds::of(layout, file);
        for tracked in own {
            match ends.after_removed(tracked) {
                Some(at) => places.push((at, tracked, true)),
                None => places.extend(
                    ends.place_of(tracked)
                        .map(|at| (at, tracked, !tracked.note.is_gone())),
                ),
            }
        }
    }
    for tracked in unresolved() {
        places
            .extend(under_task(layout, review, &tracked.note.anchor).map(|at| (at, tracked, true)));
    }
    let mut groups = Vec::new();
    for (at, tracked, shows_passage) in places {
        let rows = notes::in_margin(tracked, shows_passage, locale, columns).into_iter();
        groups.push((
            at,
            rows.map(|row| Line::new(row, Place::Note(tracked.note.id)))
                .collect(),
        ));
    }
    groups
}

fn under_task(layout: &Layout, review: &Inspection, anchor: &Anchor) -> Option<usize> {
    let id = anchor.task_id()?;
    let position = review
        .run
        .listed
        .tasks()?
        .iter()
        .position(|task| task.request.id == id)?;
    Some(
        layout
            .lines
            .iter()
            .rposition(|line| line.place == Place::Task(position))?
            + 1,
    )
}

/// Where the rows of a file's lines end in a layout.
struct RowEnds {
    /// The line that a row starts in, and the position after the row, in the order of the lines.
    ends: Vec<(usize, usize)>,
    /// The position after the rows of each line of the earlier text.
    old_ends: BTreeMap<usize, usize>,
    old_text: Arc<String>,
    old_digest: OnceCell<TextDigest>,
    /// A difference shows only some of the lines.
    is_difference: bool,
    top: usize,
}

impl RowEnds {
    fn of(layout: &Layout, file: usize) -> RowEnds {
        let (mut ends, mut old_ends) = (Vec::new(), BTreeMap::new());
        let mut line = 0;
        for (at, row) in layout.lines.iter().enumerate() {
            if let Some(spot) = row.spot().filter(|spot| spot.file == file) {
                // A removed row belongs to the line above it.
                line = spot.new.unwrap_or(line);
                ends.push((line, at + 1));
                old_ends.extend(spot.old.map(|old| (old, at + 1)));
            }
        }
        let is_difference = layout.gutter.is_of_difference();
        let top = ends
            .first()
            .filter(|_| is_difference)
            .map_or(0, |(_, end)| end - 1);
        ends.sort();
        RowEnds {
            ends,
            old_ends,
            old_text: Arc::clone(&layout.files[file].old),
            old_digest: OnceCell::new(),
            is_difference,
            top,
        }
    }

    /// Finds the place of a passage that is gone, if the difference shows the very text that it stood in.
    fn after_removed(&self, tracked: &TrackedNote) -> Option<usize> {
        let origin = tracked
            .note
            .anchor
            .passage()?
            .origin
            .as_ref()
            .filter(|_| tracked.note.is_gone())?;
        let end = self.old_ends.get(&origin.end_line)?;
        (*self
            .old_digest
            .get_or_init(|| Digests::of(self.old_text.as_bytes()).text)
            == origin.text)
            .then_some(*end)
    }

    fn place_of(&self, tracked: &TrackedNote) -> Option<usize> {
        let line = match &tracked.note.anchor {
            Anchor::Lines(passage) => tracked.stands_after.unwrap_or(passage.end_line),
            Anchor::Section(passage) => tracked.stands_after.unwrap_or(passage.line),
            _ => return (!self.is_difference || !self.ends.is_empty()).then_some(self.top),
        };
        let count = self
            .ends
            .partition_point(|&(starts_in, _)| starts_in <= line);
        match count.checked_sub(1).map(|last| self.ends[last]) {
            Some((starts_in, end)) if starts_in == line || !self.is_difference => Some(end),
            None if !self.is_difference => Some(0),
            _ => None,
        }
    }
}
