//! A dialog's panel, in a frame in the middle of the faded screen.

use super::Canvas;
use crate::{
    base::{
        say,
        text::{Row, Tone},
    },
    tui::{
        compose::{
            geometry::{self, below},
            panel::{Field, panel},
        },
        state::{NoteEditor, State},
    },
};
use ratatui::{
    layout::{Position, Rect},
    widgets::Widget,
};

pub fn draw(canvas: &mut Canvas, state: &State) {
    let Some(panel) = panel(state) else { return };
    let top = panel.top(state.size);
    let shown = &panel.body[top..top + panel.page(state.size)];
    let frame = geometry::dialog_frame(state.size, shown.len() + panel.fixed_lines());
    let inside = geometry::inside(frame);

    canvas.fade();
    // Scraps of words beside the frame would only distract.
    canvas.clear(Rect {
        x: 0,
        width: state.size.width,
        ..frame
    });
    let title = Row::new(&panel.title, panel.tone.bold());
    let hidden = panel.body.len() - top - shown.len();
    canvas.frame(frame, panel.tone, title, more_lines(state, hidden));
    canvas.rows(inside, shown.iter().chain(&panel.foot));

    let used = (shown.len() + panel.foot.len()) as u16;
    match (panel.field, panel.foot.last()) {
        (Field::EndOfFoot, Some(last)) => {
            let x = inside.x + last.width() as u16;
            canvas.cursor = Some(Position::new(x, inside.y + used - 1));
        }
        (Field::Editor(editor), _) => {
            let field = below(inside, used);
            editor.area.render(field, &mut canvas.cells);
            canvas.cursor = Some(caret(editor, field));
        }
        _ => {}
    }
}

fn more_lines(state: &State, count: usize) -> Row {
    if count == 0 {
        return Row::default();
    }
    state.said(&say!("dialog-more", count = count), Tone::Warning)
}

/// Where an input method composes. The widget knows how far it has scrolled only once it is drawn.
fn caret(editor: &NoteEditor, field: Rect) -> Position {
    let cursor = editor.area.screen_cursor();
    let (top, left) = editor.area.scroll_offset();
    let row = cursor
        .row
        .saturating_sub(top.into())
        .min(field.height.saturating_sub(1).into());
    let column = cursor
        .col
        .saturating_sub(left.into())
        .min(field.width.into());
    Position::new(field.x + column as u16, field.y + row as u16)
}
