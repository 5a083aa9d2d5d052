//! The card in its frame, and what stands under it.

use super::Canvas;
use crate::{
    base::text::{Row, Tone},
    present::card,
    tui::{
        compose::{
            card::{arrange, card_of},
            geometry::{self, below},
            pieces::gate_symbol,
        },
        state::{OpenRun, State},
    },
};
use ratatui::layout::{Margin, Rect};

pub fn draw(canvas: &mut Canvas, state: &State, open: &OpenRun, area: Rect) {
    let card = card_of(state, open);
    let arranged = arrange(state, open, &card, area);
    let lines = usize::from(area.height);

    for link in &card.links {
        canvas.targets.push(super::LinkTarget::File(
            link.path.as_deref().unwrap_or_default().to_owned(),
        ));
    }
    let top = Rect {
        height: arranged.card_height().min(lines) as u16,
        ..area
    };
    let indent = Margin::new(1, 0);
    if arranged.is_framed {
        canvas.frame(top, card.tone, Row::default(), progress(open));
        canvas.rows(geometry::inside(top), &arranged.card);
    } else {
        canvas.rows(top.inner(indent), &arranged.card);
    }
    canvas.rows(below(area, top.height).inner(indent), &arranged.below);
}

fn progress(open: &OpenRun) -> Row {
    let mut row = Row::default();
    for (gate, mark) in card::progress(&open.review.shown.run.listed, open.review.shown.step()) {
        if !row.is_empty() {
            row.push("  ", Tone::Plain);
        }
        let (sign, look) = gate_symbol(mark);
        row.push(&format!("{sign} {gate}"), look);
    }
    row
}
