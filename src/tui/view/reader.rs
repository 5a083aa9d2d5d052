//! The reader's frame, cursor and search marks.

use super::Canvas;
use crate::{
    base::{
        say,
        text::{Row, Tone},
    },
    locale::Locale,
    present::card,
    tui::{
        compose::geometry,
        state::{Content, OpenRun, Pane, Reader, State},
    },
};
use ratatui::layout::Rect;
use std::ops::Range;

pub fn draw(canvas: &mut Canvas, state: &State, open: &OpenRun, area: Rect) {
    let reader = &open.reader;
    let text = geometry::inside(area);
    let rows = usize::from(text.height);
    let (top, tone) = match open.pane {
        // A status line may have taken some of the lines, and the cursor has to stay in view.
        Pane::Reader => (
            reader.top.max((reader.cursor + 1).saturating_sub(rows)),
            Tone::Accent,
        ),
        Pane::Card => (reader.top, Tone::Muted),
    };
    let title = title(reader, &state.locale);
    canvas.frame(
        area,
        tone,
        title,
        position(reader, top, rows, &state.locale),
    );

    let query = reader.query.to_lowercase();
    for (at, line) in reader.layout.lines.iter().skip(top).take(rows).enumerate() {
        canvas.marked_row(text, at, &line.row, &matches(line.row.text(), &query));
    }
    if open.pane == Pane::Reader {
        canvas.pointer(text, reader.cursor.saturating_sub(top));
    }
}

fn title(reader: &Reader, locale: &Locale) -> Row {
    let name = match &reader.content {
        Content::Document(path) => card::file_name(path).to_owned(),
        Content::File { path, .. } => path.clone(),
        Content::Overview => locale.get("page-overview"),
        Content::Changes => locale.get("page-changes"),
        Content::Details => locale.get("page-details"),
        Content::History => locale.get("page-history"),
    };
    let mut title = Row::new(&name, Tone::Plain.bold());
    if reader.raw {
        title.push(" · ", Tone::Muted);
        title.push(&locale.get("reader-raw"), Tone::Warning);
    }
    title
}

/// How much has been read. Empty if all fits, or if the length is not known yet.
fn position(reader: &Reader, top: usize, rows: usize, locale: &Locale) -> Row {
    let count = reader.layout.lines.len();
    if count <= rows || reader.outdated {
        return Row::default();
    }
    let percent = (top + rows).min(count) * 100 / count;
    Row::new(
        &locale.say(&say!("reader-position", percent = percent)),
        Tone::Muted,
    )
}

/// Where the lower-case `query` stands in `text`, in any case. Lowering a letter can change its
/// length, so the text is not lowered as a whole.
fn matches(text: &str, query: &str) -> Vec<Range<usize>> {
    let mut found = Vec::new();
    if query.is_empty() {
        return found;
    }
    let length = query.chars().count();
    for (start, _) in text.char_indices() {
        let end = match text[start..].char_indices().nth(length) {
            Some((offset, _)) => start + offset,
            None => text.len(),
        };
        if text[start..end].to_lowercase() == query {
            found.push(start..end);
        }
    }
    found
}
