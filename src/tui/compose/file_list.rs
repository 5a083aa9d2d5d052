//! The list of changed files beside the code.

use super::pieces;
use crate::{
    base::text::{self, Row, Tone},
    present::code,
    tui::state::OpenRun,
};
use ratatui::layout::Rect;

/// The position of the file in the first line. The cursor's file stays in the middle.
pub fn top(open: &OpenRun, lines: usize) -> usize {
    let count = open.review.code.view().map_or(0, |view| view.files().len());
    let current = open.reader.layout.file_at(open.reader.cursor).unwrap_or(0);
    current
        .saturating_sub(lines / 2)
        .min(count.saturating_sub(lines))
}

pub fn rows(open: &OpenRun, area: Rect) -> Vec<Row> {
    let Some(view) = open.review.code.view() else {
        return Vec::new();
    };
    let (lines, columns) = (usize::from(area.height), usize::from(area.width));
    let current = open.reader.layout.file_at(open.reader.cursor);
    let mut rows = Vec::new();
    for (position, (file, details)) in view.files().enumerate().skip(top(open, lines)).take(lines) {
        let (sign, tone) = if open.code.options.has_viewed(view, &file.path) {
            (Row::new("✓", Tone::Good), Tone::Muted)
        } else if details.is_accounted_for {
            (pieces::blank(), Tone::Plain)
        } else {
            (Row::new("!", Tone::Warning.bold()), Tone::Warning)
        };
        let (lead, counts) = (sign.then(&code::entry(file)), code::counts(details));
        let room = columns.saturating_sub(lead.width() + counts.width());
        let row = lead
            .then(&end_of(&file.path, room, tone).padded(room))
            .then(&counts);
        rows.push(if current == Some(position) {
            pieces::selected(row)
        } else {
            row
        });
    }
    rows
}

/// A path that is too long loses its start, since its end tells more.
fn end_of(path: &str, columns: usize, tone: Tone) -> Row {
    let row = Row::new(path, tone);
    let Some(excess) = row
        .width()
        .checked_sub(columns)
        .filter(|&excess| excess > 0)
    else {
        return row;
    };
    let mut dropped = 0;
    for (at, _, width) in text::cells(row.text()) {
        if dropped > excess {
            return Row::new("…", Tone::Muted).then_part(&row, at..row.text().len());
        }
        dropped += width;
    }
    Row::default()
}
