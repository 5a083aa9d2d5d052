//! What a click does. It selects, highlights or follows, and never submits.

use super::Update;
use crate::tui::{
    compose::{card, geometry, reading},
    input::Timing,
    pages::{Page, code::file_list},
    state::Pane,
};
use ratatui::layout::{Margin, Position, Rect};

impl Update<'_> {
    pub fn click(&mut self, at: Position, timing: Timing) {
        if self.state.dialog.is_some() {
            return;
        }
        let Some(open) = &self.state.open else {
            return self.click_inbox(at);
        };
        match reading::area(self.state, open) {
            Some(area) if area.text.contains(at) => self.click_text(at, area.text),
            Some(area) if area.file_list.contains(at) => {
                self.click_file(at, area.file_list.inner(Margin::new(1, 1)))
            }
            _ if open.pane == Pane::Card => self.click_card(at, timing),
            // The header stands for the card.
            _ if at.y == geometry::body(self.state.size).y => self.focus(Pane::Card),
            _ => {}
        }
    }

    fn click_inbox(&mut self, at: Position) {
        let list = geometry::inside(geometry::inbox_frame(self.state.size));
        let inbox = &mut self.state.inbox;
        if list.contains(at) {
            inbox.select_line(inbox.top + usize::from(at.y - list.y));
        }
    }

    fn click_file(&mut self, at: Position, list: Rect) {
        if let Some(open) = self.state.open.as_ref().filter(|_| list.contains(at)) {
            let beside = file_list::Beside::new(self.state, open, list);
            if let Some(node) = beside.nodes.get(usize::from(at.y - list.y)) {
                self.choose_node(node);
            }
        }
    }

    fn click_text(&mut self, at: Position, text: Rect) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let reader = &mut open.reader;
        let number = reader.top + usize::from(at.y - text.y);
        let Some(line) = reader.layout.lines.get(number) else {
            return;
        };
        let gutter = reader.layout.gutter.columns();
        let row = reading::visible_part(
            line,
            reader.left,
            usize::from(text.width).saturating_sub(gutter),
        );
        let column = usize::from(at.x - text.x).checked_sub(gutter);
        let offset = column.and_then(|column| row.origins().source_at(row.at_column(column)?.0));
        reader.put_cursor(number);
        open.pane = Pane::Reader;
        if let Some(offset) = offset {
            self.follow_link_at(offset);
        }
    }

    fn click_card(&mut self, at: Position, timing: Timing) {
        let Some(open) = &self.state.open else { return };
        let area = geometry::panes(self.state.size, reading::above_status(self.state)).card;
        if !area.contains(at) || timing == Timing::Early {
            return;
        }
        let shown = card::card_of(self.state, open);
        let arranged = card::arrange(self.state, open, &shown, area);
        let first_choice = arranged.height() - arranged.choices.len();
        if let Some(line) = usize::from(at.y - area.y).checked_sub(first_choice) {
            if let Some(&Some(choice)) = arranged.choices.get(line) {
                self.highlight(choice);
            }
            return;
        }
        let inside = if arranged.is_framed {
            geometry::inside(area)
        } else {
            area.inner(Margin::new(1, 0))
        };
        if inside.contains(at)
            && let Some(row) = arranged.card.get(usize::from(at.y - inside.y))
            && let Some((_, look)) = row.at_column(usize::from(at.x - inside.x))
            && let Some(path) = look
                .link
                .and_then(|link| shown.links.get(usize::from(link))?.path.as_ref())
        {
            self.show_in_reader(Page::document(path));
        }
    }
}
