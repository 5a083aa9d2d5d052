//! The card in its frame, and what stands under it.

use super::{Canvas, below};
use crate::{
    base::text::{Row, Tone},
    present::card,
    tui::{
        compose::{
            card::{arrange, card_of},
            geometry,
            pieces::gate_sign,
        },
        state::{OpenRun, Pane, State},
    },
};
use ratatui::layout::{Margin, Rect};

/// The title, the documents and the state.
const FEWEST_CARD_LINES: usize = 3;

/// Returns the number of lines used.
pub fn draw(canvas: &mut Canvas, state: &State, open: &OpenRun, area: Rect) -> u16 {
    let card = card_of(state, open);
    let mut arranged = arrange(state, open, &card, area);
    let lines = usize::from(area.height);
    // A card that takes no approval may be cut; the details hold all of it.
    let room = lines.saturating_sub(arranged.below.len());
    arranged.card.truncate(room.max(FEWEST_CARD_LINES));

    for link in &card.links {
        canvas
            .targets
            .push(link.path.as_deref().unwrap_or_default().to_owned());
    }
    let top = Rect {
        height: arranged.card_height().min(lines) as u16,
        ..area
    };
    let indent = Margin::new(1, 0);
    if arranged.is_framed {
        let tone = match open.pane {
            Pane::Card => card.tone,
            Pane::Reader => Tone::Muted,
        };
        canvas.frame(top, tone, Row::default(), progress(open));
        canvas.rows(geometry::inside(top), &arranged.card);
    } else {
        canvas.rows(top.inner(indent), &arranged.card);
    }
    canvas.rows(below(area, top.height).inner(indent), &arranged.below);
    arranged.height().min(lines) as u16
}

fn progress(open: &OpenRun) -> Row {
    let mut row = Row::default();
    for (gate, mark) in card::progress(&open.review.run) {
        if !row.is_empty() {
            row.push("  ", Tone::Plain);
        }
        let (sign, look) = gate_sign(mark);
        row.push(&format!("{sign} {gate}"), look);
    }
    row
}
