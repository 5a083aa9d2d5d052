//! The reader's frame, cursor and search marks.

use super::Canvas;
use crate::{
    base::{
        say,
        text::{Row, Tone},
    },
    tui::{
        app::App,
        open::{OpenRun, Pane},
        reader::Content,
    },
};
use ratatui::layout::{Margin, Rect};

pub fn text_area(area: Rect) -> Rect {
    area.inner(Margin::new(2, 1))
}

pub fn draw(canvas: &mut Canvas, app: &App, open: &OpenRun, area: Rect) {
    let (reader, text, focused) = (&open.reader, text_area(area), open.pane == Pane::Reader);
    let title = match &reader.content {
        Content::Document(path) => crate::present::card::file_name(path).to_owned(),
        Content::File { path, .. } => path.clone(),
        Content::Overview => app.locale.get("page-overview"),
        Content::Changes => app.locale.get("page-changes"),
        Content::Details => app.locale.get("page-details"),
        Content::History => app.locale.get("page-history"),
    };
    let mut title = Row::new(&title, Tone::Plain.bold());
    if reader.raw {
        title = title
            .with(" · ", Tone::Muted)
            .with(&app.locale.get("reader-raw"), Tone::Warning);
    }
    let (count, rows) = (reader.layout.lines.len(), usize::from(text.height));
    // A status line may have taken some of the reader's lines.
    let top = if focused {
        reader.top.max((reader.cursor + 1).saturating_sub(rows))
    } else {
        reader.top
    };
    let read = say!(
        "reader-position",
        percent = (top + rows).min(count) * 100 / count.max(1)
    );
    let position = if count > rows && !reader.outdated {
        Row::new(&app.locale.say(&read), Tone::Muted)
    } else {
        Row::default()
    };
    canvas.frame(
        area,
        if focused { Tone::Accent } else { Tone::Muted },
        title,
        position,
    );

    let query = reader.query.to_lowercase();
    for (line, shown) in reader.layout.lines.iter().skip(top).take(rows).enumerate() {
        let found = matches(shown.row.text(), &query);
        canvas.marked_row(text, line, &shown.row, |at| {
            found.iter().any(|range| range.contains(&at))
        });
    }
    if focused {
        canvas.row(
            Rect {
                x: area.x + 1,
                width: 1,
                ..text
            },
            reader.cursor.saturating_sub(top),
            &Row::new("›", Tone::Accent.bold()),
        );
    }
}

/// Where the lower-case `query` stands in `text`, in any case. Lowering a letter can change its length, so the
/// text is not lowered as a whole.
fn matches(text: &str, query: &str) -> Vec<std::ops::Range<usize>> {
    let length = query.chars().count();
    let at = |start: usize| {
        let end = text[start..]
            .char_indices()
            .nth(length)
            .map_or(text.len(), |(offset, _)| start + offset);
        (text[start..end].to_lowercase() == query).then_some(start..end)
    };
    if query.is_empty() {
        Vec::new()
    } else {
        text.char_indices()
            .filter_map(|(start, _)| at(start))
            .collect()
    }
}
