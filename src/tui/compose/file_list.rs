//! The list of changed files beside the code.

use super::pieces;
use crate::{
    base::text::{Row, Tone},
    code::ChangedFile,
    model::ProjectPath,
    present::code::{self, CodeView, Details},
    tui::state::OpenRun,
};
use ratatui::layout::Rect;

/// The position of the file in the first line. The cursor's file stays in the middle.
pub fn top(open: &OpenRun, lines: usize) -> usize {
    let count = open
        .code_on_page()
        .view()
        .map_or(0, |view| view.files().len());
    let current = open.reader.layout.file_at(open.reader.cursor).unwrap_or(0);
    current
        .saturating_sub(lines / 2)
        .min(count.saturating_sub(lines))
}

pub fn rows(open: &OpenRun, area: Rect) -> Vec<Row> {
    let Some(view) = open.code_on_page().view() else {
        return Vec::new();
    };
    let (lines, columns) = (usize::from(area.height), usize::from(area.width));
    let current = open.reader.layout.file_at(open.reader.cursor);
    let mut rows = Vec::new();
    for (position, (file, details)) in view.files().enumerate().skip(top(open, lines)).take(lines) {
        let row = row(open, view, (file, details), columns);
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
    if whole.width() <= columns {
        return whole;
    }
    match columns.checked_sub(name.width() + "/".len()) {
        Some(room @ 1..) => whole.cut(room).with("/", tone).then(&name),
        _ => name.cut(columns),
    }
}

pub fn row(
    open: &OpenRun,
    view: &CodeView,
    (file, details): (&ChangedFile, &Details),
    columns: usize,
) -> Row {
    let (sign, tone) = if open.code.options.has_viewed(view, &file.path) {
        (Row::new("✓", Tone::Good), Tone::Muted)
    } else if details.is_accounted_for {
        (pieces::blank(), Tone::Plain)
    } else {
        (Row::new("!", Tone::Warning.bold()), Tone::Warning)
    };
    let (lead, counts) = (sign.then(&code::entry(file)), code::counts(details));
    let room = columns.saturating_sub(lead.width() + counts.width());
    lead.then(&shortened(&file.path, room, tone).padded(room))
        .then(&counts)
}
