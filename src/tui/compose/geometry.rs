//! Where things stand in a window of a given size.

use crate::tui::state::Pane;
use ratatui::layout::{Margin, Rect, Size};

const SMALLEST: Size = Size::new(40, 12);
/// From this size on, the document stands beside the card.
const SPLIT_FROM: Size = Size::new(116, 26);
/// From this size on, the selected run stands beside the inbox.
const PREVIEW_FROM: Size = Size::new(140, 20);
/// From this size on, some of the document is always in view.
const DOCUMENT_FROM: Size = Size::new(100, 30);
/// The frame and two lines of text. In a smaller window, a start that short is not worth showing.
const SHORTEST_DOCUMENT: u16 = 4;
const SHORTEST_PREVIEW: u16 = 7;
const CARD_COLUMNS: u16 = 58;
/// Prose gets hard to read beyond this.
const WIDEST_CARD: u16 = 100;
const WIDEST_DIALOG: u16 = 92;
/// From this width on, the list of changed files stands beside the code.
const FILE_LIST_FROM: u16 = 110;
const NARROWEST_TEXT: u16 = 20;
/// The lines under the inbox's frame, for a word on the selected run.
pub const INBOX_FOOTER: u16 = 2;

pub fn is_below_smallest(size: Size) -> bool {
    size.width < SMALLEST.width || size.height < SMALLEST.height
}

pub fn is_split(size: Size) -> bool {
    size.width >= SPLIT_FROM.width && size.height >= SPLIT_FROM.height
}

fn always_shows_document(size: Size) -> bool {
    size.width >= DOCUMENT_FROM.width && size.height >= DOCUMENT_FROM.height
}

/// Returns how many lines the card has to leave for the document under it.
pub fn kept_for_document(size: Size) -> u16 {
    if always_shows_document(size) && !is_split(size) {
        SHORTEST_DOCUMENT + 2
    } else {
        0
    }
}

/// Returns the fewest lines in which the document is shown under the card.
pub fn shortest_document(size: Size) -> u16 {
    if always_shows_document(size) {
        SHORTEST_DOCUMENT
    } else {
        SHORTEST_PREVIEW
    }
}

/// Everything between the title line and the key bar.
pub fn body(size: Size) -> Rect {
    Rect::new(0, 1, size.width, size.height.saturating_sub(2))
}

/// The room for text in a frame.
pub fn inside(frame: Rect) -> Rect {
    frame.inner(Margin::new(2, 1))
}

/// The two panes while the card has the focus. On a narrow screen the reader gets what the card leaves.
pub struct Panes {
    pub card: Rect,
    pub reader: Rect,
}

/// Divides `area`, which is as much of the body as the status lines leave.
pub fn panes(size: Size, area: Rect) -> Panes {
    if !is_split(size) {
        let width = area.width.min(WIDEST_CARD);
        return Panes {
            card: Rect { width, ..area },
            reader: area,
        };
    }
    let x = CARD_COLUMNS + 1;
    Panes {
        card: Rect {
            width: CARD_COLUMNS,
            ..area
        },
        reader: Rect {
            x,
            width: area.width - x,
            ..area
        },
    }
}

/// What is left of `area` under its first `lines`.
pub fn below(area: Rect, lines: u16) -> Rect {
    Rect {
        y: area.y + lines,
        height: area.height.saturating_sub(lines),
        ..area
    }
}

/// The most room that the reader's text can have.
pub fn reader_page(size: Size, focus: Pane) -> Size {
    let text = match focus {
        Pane::Card => inside(panes(size, body(size)).reader),
        Pane::Reader => inside(below(body(size), 1)),
    };
    Size::new(text.width.max(NARROWEST_TEXT), text.height)
}

/// Returns the width of the file list with its frame, or 0 if the window has no room for it.
pub fn file_list_columns(size: Size) -> u16 {
    if size.width < FILE_LIST_FROM {
        0
    } else {
        (size.width / 4).clamp(30, 48)
    }
}

pub fn inbox_frame(size: Size) -> Rect {
    let body = body(size);
    let width = body.width - preview_frame(size).map_or(0, |preview| preview.width + 1);
    Rect {
        width,
        height: body.height.saturating_sub(INBOX_FOOTER),
        ..body
    }
}

/// Returns the preview's frame, or `None` if the window has no room for it.
pub fn preview_frame(size: Size) -> Option<Rect> {
    if size.width < PREVIEW_FROM.width || size.height < PREVIEW_FROM.height {
        return None;
    }
    let body = body(size);
    let width = (size.width / 5 * 2).min(WIDEST_CARD);
    Some(Rect::new(
        body.width - width,
        body.y,
        width,
        body.height - INBOX_FOOTER,
    ))
}

pub fn inbox_rows(size: Size) -> usize {
    inside(inbox_frame(size)).height.into()
}

fn dialog_width(size: Size) -> u16 {
    size.width.saturating_sub(4).min(WIDEST_DIALOG)
}

/// The columns for text in a dialog.
pub fn dialog_columns(size: Size) -> usize {
    usize::from(dialog_width(size)).saturating_sub(4)
}

/// Places a dialog in the middle of the body, `lines` high if there is room for that.
pub fn dialog_frame(size: Size, lines: usize) -> Rect {
    let body = body(size);
    let width = dialog_width(size);
    let height = lines.min(body.height.into()) as u16;
    let x = body.x + (body.width - width) / 2;
    let y = body.y + (body.height - height) / 2;
    Rect::new(x, y, width, height)
}
