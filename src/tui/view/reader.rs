//! The reader's frame, gutter and cursor, and what is laid over its text: colours and search marks.

use super::Canvas;
use crate::{
    base::{
        say,
        text::{Band, Look, Row, Tone},
    },
    locale::Locale,
    present::document::Place,
    tui::{
        compose::{
            geometry,
            reading::{self, ReaderArea},
        },
        pages::code::file_list,
        state::{OpenRun, Pane, Reader, State},
    },
};
use ratatui::layout::{Margin, Rect};

pub fn draw(canvas: &mut Canvas, state: &State, open: &OpenRun, area: &ReaderArea) {
    let reader = &open.reader;
    let has_focus = open.pane == Pane::Reader;
    let tone = if has_focus { Tone::Accent } else { Tone::Muted };
    canvas.frame(
        area.frame,
        tone,
        title(open, &state.locale),
        position(reader, &state.locale),
    );

    if let Some(code) = open.shown_code().filter(|_| area.file_list.width > 0) {
        let viewed = say!(
            "code-viewed-count",
            viewed = code.count_viewed(),
            count = code.diff.files().len()
        );
        canvas.frame(
            area.file_list,
            Tone::Muted,
            code.totals(&state.locale),
            state.said(&viewed, Tone::Muted),
        );
        let list = area.file_list.inner(Margin::new(1, 1));
        canvas.rows(
            list,
            &file_list::Beside::new(state, open, list).rows(open, list.width.into()),
        );
    }
    let mut urls = Vec::new();
    for url in reader
        .urls_in(reader.visible())
        .into_iter()
        .filter(|_| reader.page.path().is_some())
    {
        if let Ok(number) = u8::try_from(canvas.targets.len()) {
            canvas.targets.push(super::LinkTarget::Web(
                reader.layout.source[url.clone()].to_owned(),
            ));
            urls.push((url, number));
        }
    }
    for (line, at) in reader.visible().enumerate() {
        let is_selected = has_focus && reader.selection().contains(&at);
        draw_line(
            canvas,
            (reader, &urls),
            at,
            geometry::below(area.text, line as u16),
            is_selected,
        );
    }
    if has_focus {
        canvas.pointer(area.text, reader.cursor.saturating_sub(reader.top));
    }
    let under_text = geometry::below(geometry::inside(area.frame), area.text.height);
    canvas.rows(under_text, &area.definitions);
}

/// `urls` are the bytes of each web address in the source, with the number of its link.
fn draw_line(
    canvas: &mut Canvas,
    (reader, urls): (&Reader, &[(std::ops::Range<usize>, u8)]),
    at: usize,
    area: Rect,
    is_selected: bool,
) {
    let line = &reader.layout.lines[at];
    if let (Place::Pixels(pair), Some(picture)) = (line.place, &reader.layout.picture) {
        return canvas.pixels(area, picture, pair);
    }
    let gutter = reader.layout.numbered(at, reader.top);
    let columns = usize::from(area.width);
    let text = reading::visible_part(line, reader.left, columns.saturating_sub(gutter.width()));
    let mut row = gutter.then(&text);
    if is_selected {
        row = row.on_band(Band::Cursor, columns);
    }
    canvas.restyled_row(area, 0, &row, |byte, look| {
        match row.origins().source_at(byte) {
            Some(offset)
                if let Some((_, number)) = urls.iter().find(|(url, _)| url.contains(&offset)) =>
            {
                Look {
                    link: Some(*number),
                    underline: true,
                    ..overlaid(reader, offset, look)
                }
            }
            Some(offset) => overlaid(reader, offset, look),
            None => look,
        }
    });
}

/// The look of the source's byte at `offset`.
fn overlaid(reader: &Reader, offset: usize, look: Look) -> Look {
    if let Some(number) = reader.search.match_at(offset) {
        let is_current = reader.search.current == Some(number);
        return Look {
            inverse: true,
            bold: is_current,
            underline: is_current,
            ..Tone::Warning.into()
        };
    }
    match reader.colours.at(offset) {
        Some(hue) if !look.inverse => Look {
            tone: Tone::Syntax(hue),
            ..look
        },
        _ => look,
    }
}

fn title(open: &OpenRun, locale: &Locale) -> Row {
    let reader = &open.reader;
    let page = reader.page.kind();
    let mut title = Row::new(&page.title(open, locale), Tone::Plain.bold());
    if reader.raw {
        title.push(" · ", Tone::Muted);
        title.push(&locale.get("reader-raw"), Tone::Warning);
    }
    let at = match open.pane {
        Pane::Reader => reader.cursor,
        Pane::Card => reader.top,
    };
    // The title of a document stands right below.
    if let Some(heading) = page.heading(&reader.layout, at).filter(|_| at > 0) {
        title.push(" › ", Tone::Muted);
        title.push(&heading.title, Tone::Plain);
    }
    title
}

/// Which match this is, and how much has been read.
fn position(reader: &Reader, locale: &Locale) -> Row {
    if reader.awaits_rows && reader.layout.lines.is_empty() {
        return Row::new(&locale.get("reader-loading"), Tone::Accent);
    }
    let mut parts = Vec::new();
    if let Some(current) = reader.search.current {
        let (query, count) = (&reader.search.query, reader.search.matches.len());
        parts.push(locale.say(&say!(
            "reader-match",
            query = query,
            number = current + 1,
            count = count
        )));
    }
    let (visible, count) = (reader.visible(), reader.layout.lines.len());
    // The length of a long document is not known for its first frame.
    if visible.len() < count && reader.is_whole {
        parts.push(locale.say(&say!(
            "reader-position",
            percent = visible.end * 100 / count
        )));
    }
    Row::new(&parts.join(" · "), Tone::Muted)
}
