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
        state::State,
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
        (Field::Editor(editor), _) => editor.area.render(below(inside, used), &mut canvas.cells),
        _ => {}
    }
}

fn more_lines(state: &State, count: usize) -> Row {
    if count == 0 {
        return Row::default();
    }
    Row::new(
        &state.locale.say(&say!("dialog-more", count = count)),
        Tone::Warning,
    )
}
