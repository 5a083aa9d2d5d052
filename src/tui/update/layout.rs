//! Keeps the reader's rows in step with what its page shows.

use super::Update;
use crate::tui::{
    compose::{card::is_too_small, geometry, reading},
    message::Work,
    pages::{Basis, LaidOut, Sheet},
    state::{Dialog, Pane, Subject},
};

impl Update<'_> {
    /// Asks for new rows if the page's basis or its notes have changed.
    ///
    /// Rows that still serve are renewed only once the last layout has come. Otherwise a file
    /// that changes all the time would never be shown.
    pub fn ask_for_layout(&mut self) {
        let Some(open) = &self.state.open else { return };
        let basis = Basis::of(self.state, open);
        let asked = open.reader.asked.as_ref();
        let still_serves = asked.is_some_and(|asked| asked.serves_until(&basis));
        if asked == Some(&basis) && self.renew_notes() {
            return;
        }
        let Some(open) = &mut self.state.open else {
            return;
        };
        if !still_serves || open.reader.to_reveal.is_some() && !open.reader.awaits_rows {
            open.reader.awaits_rows = true;
        } else if self.state.tickets.waits_for(Subject::Layout) {
            return;
        }
        open.reader.asked = Some(basis.clone());
        if let Some(open) = &self.state.open {
            let sheet = Sheet::new(self.state, open, basis);
            self.work(Work::LayOut(Box::new(sheet)));
        }
    }

    /// Renews a single note in place. Says whether the notes need no new layout.
    fn renew_notes(&mut self) -> bool {
        let is_editing = self
            .state
            .dialog
            .as_mut()
            .and_then(Dialog::editor_mut)
            .is_some();
        let Some(open) = &mut self.state.open else {
            return true;
        };
        if is_editing || open.reader.awaits_rows || open.reader.notes == open.review.shown.notes {
            return true;
        }
        let page = open.reader.page.clone();
        let changed = open.reader.only_changed_note(&open.review.shown.notes);
        if changed.is_some_and(|id| page.kind().renew_note(id, open, &self.state.locale)) {
            open.reader.notes.clone_from(&open.review.shown.notes);
            return true;
        }
        false
    }

    pub fn take_layout(&mut self, rows: LaidOut) {
        if let Some(open) = &mut self.state.open {
            let page = geometry::reader_page(self.state.size, open.pane);
            open.reader.show(rows, page.height);
        }
    }

    /// Fits the reader into its room, takes note of what is on screen, and has that coloured.
    pub fn arrange_reader(&mut self) {
        self.ask_for_layout();
        let Some(open) = &self.state.open else { return };
        let area = reading::area(self.state, open).filter(|_| !is_too_small(self.state));
        let (Some(area), Some(open)) = (area, &mut self.state.open) else {
            return;
        };
        open.reader.fit(area.text.height);
        if !open.reader.awaits_rows {
            open.reader.finish_jump();
        }
        if self.state.dialog.is_none() && !open.reader.awaits_rows {
            if !open.reader.layout.files.is_empty() {
                open.seen.note(&open.reader);
            }
            if open.pane == Pane::Reader && !self.state.tickets.waits_for(Subject::Layout) {
                open.reader.page.clone().kind().on_screen(open);
            }
        }
        let reader = &mut open.reader;
        if let Some(shown) = reader.source_of(reader.visible()) {
            for snippet in reader.colours.ask(&reader.layout, &shown) {
                self.work(Work::Colour(snippet));
            }
        }
    }
}
