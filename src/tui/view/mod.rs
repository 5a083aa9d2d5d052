//! Paints the state. The console and the pictures both come from [`draw`].

mod canvas;
mod card;
mod dialog;
mod inbox;
mod reader;

pub use canvas::Canvas;

use super::{
    compose::{bars, card::is_too_small, geometry},
    keymap::Action,
    state::{Dialog, OpenRun, Pane, State},
};
use crate::base::{
    say,
    text::{Row, Tone},
};
use ratatui::layout::{Margin, Position, Rect};

/// With fewer lines left under the card, the start of the document is not worth showing.
const SHORTEST_PREVIEW: u16 = 7;

pub fn draw(state: &State) -> Canvas {
    let screen = Rect::from((Position::ORIGIN, state.size));
    let mut canvas = Canvas::new(screen);
    if is_too_small(state) {
        canvas.rows(screen, &too_small_notice(state));
        return canvas;
    }
    let inset = screen.inner(Margin::new(1, 0));
    let columns = usize::from(inset.width);
    let status = bars::status(state, columns);
    let mut above_status = geometry::body(state.size);
    above_status.height -= status.len() as u16;

    canvas.row(inset, 0, &bars::title(state, columns));
    match &state.open {
        Some(open) => draw_run(&mut canvas, state, open, above_status),
        None => inbox::draw(&mut canvas, state),
    }
    dialog::draw(&mut canvas, state);
    draw_status(&mut canvas, state, &status, above_status.bottom());
    canvas.row(
        inset,
        usize::from(screen.height) - 1,
        &bars::keys(state, columns),
    );
    canvas
}

fn too_small_notice(state: &State) -> Vec<Row> {
    let columns = usize::from(state.size.width);
    let notice = say!(
        "console-too-small",
        columns = columns,
        rows = usize::from(state.size.height),
        key = state.key(Action::Quit)
    );
    Row::new(&state.locale.say(&notice), Tone::Warning).wrapped(columns)
}

fn draw_run(canvas: &mut Canvas, state: &State, open: &OpenRun, area: Rect) {
    let panes = geometry::panes(state.size, area);
    if geometry::is_split(state.size) {
        card::draw(canvas, state, open, panes.card);
        reader::draw(canvas, state, open, panes.reader);
    } else if open.pane == Pane::Reader {
        reader::draw(canvas, state, open, panes.reader);
    } else {
        let used = card::draw(canvas, state, open, panes.card) + 1;
        let rest = below(area, used);
        if rest.height >= SHORTEST_PREVIEW {
            reader::draw(canvas, state, open, rest);
        }
    }
}

fn draw_status(canvas: &mut Canvas, state: &State, status: &[Row], y: u16) {
    let lines = Rect::new(0, y, state.size.width, status.len() as u16);
    let text = lines.inner(Margin::new(1, 0));
    canvas.clear(lines);
    canvas.rows(text, status);
    if let (Some(Dialog::Search(_)), Some(field)) = (&state.dialog, status.first()) {
        canvas.cursor = Some(Position::new(text.x + field.width() as u16, y));
    }
}

/// What is left of `area` under its first `lines`.
fn below(area: Rect, lines: u16) -> Rect {
    Rect {
        y: area.y + lines,
        height: area.height.saturating_sub(lines),
        ..area
    }
}
