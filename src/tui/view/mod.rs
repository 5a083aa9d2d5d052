//! Paints the state. The console and the pictures both come from [`draw`].

mod canvas;
mod card;
mod dialog;
mod inbox;
mod reader;

pub use canvas::{Canvas, LinkTarget};

use super::{
    compose::{bars, card::is_too_small, geometry, reading},
    keymap::Action,
    state::{Dialog, OpenRun, Pane, State},
};
use crate::base::{
    say,
    text::{Row, Tone},
};
use ratatui::layout::{Margin, Position, Rect};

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
    let above_status = reading::above_status(state);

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
    state.said(&notice, Tone::Warning).wrapped(columns)
}

fn draw_run(canvas: &mut Canvas, state: &State, open: &OpenRun, area: Rect) {
    match open.pane {
        Pane::Card => card::draw(canvas, state, open, geometry::panes(state.size, area).card),
        Pane::Reader => {
            let line = area.inner(Margin::new(1, 0));
            canvas.row(line, 0, &reading::header(state, open, line.width.into()));
        }
    }
    if let Some(area) = reading::area(state, open) {
        reader::draw(canvas, state, open, &area);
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
