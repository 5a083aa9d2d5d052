//! Lines that keep their shape: code, and any file in the raw view.

use super::{Code, Layout, Line, Place, Room, Spot};
use crate::base::text::{
    self, Row, Tone,
    markdown::{heading, is_markdown},
};

const CONTINUED: &str = "↪";

/// What becomes of a line of code that is longer than the room.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum LongLines {
    #[default]
    Wrap,
    Slide,
}

/// Where a line that keeps its shape may break.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Breaks {
    AtWords,
    /// The blanks start the next row, so that it shows whether there are any.
    BeforeBlanks,
}

/// Lays out `row` behind `lead`, which takes its columns from the room. Later rows stand behind `rest` and a
/// continuation mark.
pub(super) fn lines(
    row: &Row,
    (lead, rest): (Row, &Row),
    place: Place,
    room: Room,
    breaks: Breaks,
) -> Vec<Line> {
    if room.long_lines == LongLines::Slide {
        let slides_from = Some(lead.text().len());
        return vec![Line {
            row: lead.then(row),
            place,
            slides_from,
        }];
    }
    let first = room.less(lead.width()).columns;
    if row.text().len() <= first {
        return vec![Line::new(lead.then(row), place)];
    }
    let indent = row.text().len() - row.text().trim_start_matches(' ').len();
    let mut continued = Row::default()
        .padded(indent.min(first / 2))
        .with(CONTINUED, Tone::Accent);
    if breaks == Breaks::AtWords {
        continued.push(" ", Tone::Plain);
    }
    let later = first.saturating_sub(continued.width()).max(1);
    let ranges = if breaks == Breaks::AtWords && row.width() > first {
        row.breaks(later)
    } else {
        text::code_ranges(row.text(), first, later)
    };
    let mut lines = Vec::new();
    let mut lead = Some(lead);
    for range in ranges {
        let start = lead.take().unwrap_or_else(|| rest.clone().then(&continued));
        lines.push(Line::new(start.then_part(row, range), place));
    }
    lines
}

pub(super) fn whole_file(layout: &mut Layout, path: &str, text: &str, room: Room) {
    let is_prose = is_markdown(path);
    let breaks = if is_prose {
        Breaks::AtWords
    } else {
        Breaks::BeforeBlanks
    };
    let mut code = Code::new(path);
    let mut offset = 0;
    for (line, number) in text.split_terminator('\n').zip(1..) {
        if is_prose && let Some((level, title)) = heading(line) {
            layout.begin_section(level, title.to_owned());
        }
        let mut row = Row::default();
        row.push_source(line, offset, Tone::Plain);
        let place = Place::Text(Spot::lines(number, number));
        let leads = (Row::default(), &Row::default());
        layout.lines.extend(lines(&row, leads, place, room, breaks));
        code.lines.push(offset..offset + line.len());
        offset += line.len() + 1;
    }
    if !is_prose {
        layout.code.push(code);
    }
}

pub(super) fn coloured_log(layout: &mut Layout, text: &str, room: Room) {
    let (mut pen, mut offset) = (super::ansi::Pen::default(), 0);
    for (line, number) in text.split_terminator('\n').zip(1..) {
        let (leads, place) = (
            (Row::default(), &Row::default()),
            Place::Text(Spot::lines(number, number)),
        );
        layout.lines.extend(lines(
            &pen.row(line, offset),
            leads,
            place,
            room,
            Breaks::BeforeBlanks,
        ));
        offset += line.len() + 1;
    }
}
