//! Where the reader stands on the screen, and the rows around its text: the card as a header, and
//! the definitions of the ids under the cursor.

use super::{bars, card, geometry, pieces::spread};
use crate::{
    base::{
        say,
        text::{self, Row, Tone},
    },
    present::{card::notices, document::Line},
    review::trace::Traced,
    tui::{
        keymap::Action,
        state::{OpenRun, Pane, State},
    },
};
use ratatui::layout::Rect;

/// The definitions take at most one line in this many.
const DEFINITIONS_SHARE: usize = 4;

pub struct ReaderArea {
    pub frame: Rect,
    /// The room for the text and its gutter.
    pub text: Rect,
    /// The rows between the text and the frame's lower edge.
    pub definitions: Vec<Row>,
    /// The frame of the list of changed files, which may have no width.
    pub file_list: Rect,
}

/// The body without the status lines.
pub fn above_status(state: &State) -> Rect {
    let mut area = geometry::body(state.size);
    let status = bars::status(state, usize::from(area.width).saturating_sub(2));
    area.height = area.height.saturating_sub(status.len() as u16);
    area
}

/// Returns the reader's area, or `None` if the card leaves no room.
pub fn area(state: &State, open: &OpenRun) -> Option<ReaderArea> {
    let whole = above_status(state);
    let panes = geometry::panes(state.size, whole);
    let frame = if open.pane == Pane::Reader {
        geometry::below(whole, 1)
    } else if geometry::is_split(state.size) {
        panes.reader
    } else {
        let used = card::arrange(state, open, &card::card_of(state, open), panes.card).height();
        let rest = geometry::below(whole, used.min(whole.height.into()) as u16 + 1);
        Some(rest).filter(|rest| rest.height >= geometry::shortest_document(state.size))?
    };
    let file_list = Rect {
        width: file_list_columns(state, open),
        ..frame
    };
    let frame = Rect {
        x: file_list.right(),
        width: frame.width - file_list.width,
        ..frame
    };
    let mut text = geometry::inside(frame);
    let definitions = definitions(state, open, text);
    text.height -= definitions.len() as u16;
    Some(ReaderArea {
        frame,
        text,
        definitions,
        file_list,
    })
}

/// Returns the width of the file list, which is 0 unless its page has a wide window to itself.
pub fn file_list_columns(state: &State, open: &OpenRun) -> u16 {
    if open.pane == Pane::Reader && open.reader.page.kind().has_file_list(open) {
        return geometry::file_list_columns(state.size);
    }
    0
}

/// The card in one line, for while the reader has the window.
pub fn header(state: &State, open: &OpenRun, columns: usize) -> Row {
    let card = card::card_of(state, open);
    let left = Row::new(&card.step_title, Tone::Accent.bold())
        .with(" · ", Tone::Muted)
        .with(&card.run_title, Tone::Plain.bold());
    let room_for_state = columns
        .saturating_sub(left.width() + 2)
        .clamp(columns / 3, columns / 2);
    let mut right = Row::new(&card.state, card.tone).cut(room_for_state);
    let count = notices(&open.review.shown)
        .iter()
        .filter(|notice| notice.tone == Tone::Warning)
        .count();
    if count > 0 {
        let warnings = say!(
            "reader-warnings",
            count = count,
            key = state.key(Action::Details)
        );
        right = right
            .with(" · ", Tone::Muted)
            .with(&state.locale.say(&warnings), Tone::Warning);
    }
    spread(left, &right, columns)
}

fn definitions(state: &State, open: &OpenRun, text: Rect) -> Vec<Row> {
    let ids = open.ids_at_cursor();
    let (columns, room) = (
        usize::from(text.width),
        usize::from(text.height) / DEFINITIONS_SHARE,
    );
    if ids.is_empty()
        || room == 0
        || open.pane != Pane::Reader
        || !open.reader.page.kind().defines_ids()
    {
        return Vec::new();
    }
    let shown = &ids[..ids.len().min(room)];
    let mut rule = Row::new("──", Tone::Muted);
    if shown.len() < ids.len() {
        let more = state
            .locale
            .say(&say!("trace-more", count = ids.len() - shown.len()));
        rule.push(&format!(" {more} "), Tone::Muted);
    }
    let mut rows = vec![rule.clone().with(
        &"─".repeat(columns.saturating_sub(rule.width())),
        Tone::Muted,
    )];
    let widest = shown
        .iter()
        .map(|traced| text::width(&traced.id))
        .max()
        .unwrap_or(0);
    let lines_each = room / shown.len();
    for traced in shown {
        let lead = Row::new(&traced.id, Tone::Code.bold()).padded(widest + 2);
        let mut wrapped = definition(state, open, traced).hanging(&lead, columns);
        if wrapped.len() > lines_each {
            wrapped.truncate(lines_each);
            let last = wrapped.pop().unwrap_or_default();
            wrapped.push(last.with(" …", Tone::Muted).cut(columns));
        }
        rows.extend(wrapped);
    }
    rows
}

fn definition(state: &State, open: &OpenRun, traced: &Traced) -> Row {
    let Some(at) = traced.defined else {
        return Row::new(&state.locale.get("trace-is-undefined"), Tone::Warning);
    };
    let file = open.review.shown.trace.path(at).file_name();
    let mut row = Row::new(&format!("{file}:{} ", at.line), Tone::Muted);
    if !traced.again.is_empty() {
        row.push(
            &format!("{} ", state.locale.get("trace-is-twice")),
            Tone::Warning,
        );
    }
    row.with(&traced.text, Tone::Plain)
}

/// Returns as much of `line` as fits into `columns`, once its code has slid by `left` columns.
pub fn visible_part(line: &Line, left: usize, columns: usize) -> Row {
    let Some(from) = line.slides_from else {
        return line.row.clone();
    };
    let code = &line.row.text()[from..];
    let mut row = Row::default().then_part(&line.row, 0..from);
    if left > 0 && !code.is_empty() {
        row.push("…", Tone::Muted);
    }
    let (mut start, mut end, mut used) = (None, code.len(), 0);
    for (at, _, width) in text::cells(code) {
        if used > left + columns {
            end = at;
            break;
        }
        if start.is_none() && (left == 0 || used > left) {
            start = Some(at);
        }
        used += width;
    }
    row.then_part(&line.row, from + start.unwrap_or(end)..from + end)
        .cut(columns)
}
