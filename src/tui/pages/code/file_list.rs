//! The list of changed files beside the code.

use crate::{
    base::text::{Row, Tone},
    code::Section,
    model::ProjectPath,
    present::code,
    review::code::Item,
    tui::{compose::pieces, state::OpenRun},
};
use ratatui::layout::Rect;

/// The position of the file in the first line. The cursor's file stays in the middle.
pub fn top(open: &OpenRun, lines: usize) -> usize {
    let count = open
        .shown_code()
        .map_or(0, |code| code.diff.items().count());
    let current = open.reader.layout.file_at(open.reader.cursor).unwrap_or(0);
    current
        .saturating_sub(lines / 2)
        .min(count.saturating_sub(lines))
}

pub fn rows(open: &OpenRun, area: Rect) -> Vec<Row> {
    let Some(code) = open.shown_code() else {
        return Vec::new();
    };
    let (lines, columns) = (usize::from(area.height), usize::from(area.width));
    let current = open.reader.layout.file_at(open.reader.cursor);
    let mut rows = Vec::new();
    for (position, item) in code
        .diff
        .items()
        .enumerate()
        .skip(top(open, lines))
        .take(lines)
    {
        let row = row(open, item, columns);
        rows.push(if current == Some(position) {
            pieces::selected(row)
        } else {
            row
        });
    }
    rows
}

/// A path that is too long keeps its file's name, and as much of its start as fits.
fn shortened(path: &ProjectPath, columns: usize, tone: Tone) -> Row {
    let (whole, name) = (Row::new(path, tone), Row::new(path.file_name(), tone));
    if whole.width() <= columns || name.is_empty() {
        return whole.cut(columns);
    }
    match columns.checked_sub(name.width() + "/".len()) {
        Some(room @ 1..) => whole.cut(room).with("/", tone).then(&name),
        _ => name.cut(columns),
    }
}

pub fn row(open: &OpenRun, item: Item, columns: usize) -> Row {
    let (sign, tone) = match item {
        _ if item.is_as_signed() || open.shown_code().is_some_and(|code| code.has_viewed(item)) => {
            (Row::new("✓", Tone::Good), Tone::Muted)
        }
        Item::Difference(Section::Snapshot, _, details) if !details.is_accounted_for => {
            (Row::new("!", Tone::Warning.bold()), Tone::Warning)
        }
        Item::Difference(..) => (pieces::blank(), Tone::Plain),
        Item::Untracked(_) => (pieces::blank(), Tone::Muted),
    };
    let (lead, counts) = (sign.then(&code::entry(item)), code::counts(item));
    let room = columns.saturating_sub(lead.width() + counts.width());
    lead.then(&shortened(item.path(), room, tone).padded(room))
        .then(&counts)
}
