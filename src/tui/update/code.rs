//! Asking for the code, and taking its readings.

use super::Update;
use crate::{
    review::{CodeRequest, CodeState},
    tui::{
        message::Effect,
        pages::Page,
        state::{Dialog, Subject},
    },
};
use std::sync::Arc;

impl Update<'_> {
    /// Where the gate binds it or the person has asked to see it, unless it has been asked for with
    /// the run as it is.
    pub fn ask_for_code(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let run = &open.review.shown.run;
        let is_bound = open.review.shown.binds_code()
            && !matches!(open.review.shown.code, CodeState::Absent(_));
        let is_wanted = is_bound
            || matches!(open.reader.page, Page::Code | Page::Checks)
            || open.code.asked_for.is_some();
        let asked_for = Some((
            run.situation().version.clone(),
            self.state.checkouts.history().last_decision_id(run.id()),
        ));
        if is_wanted && open.code.asked_for != asked_for {
            open.code.asked_for = asked_for;
            self.read_code_again();
        }
    }

    pub fn read_code_again(&mut self) {
        let Some(open) = self
            .state
            .open
            .as_ref()
            .filter(|open| open.code.asked_for.is_some())
        else {
            return;
        };
        let request = CodeRequest {
            run: Arc::clone(&open.review.shown.run),
            history: Arc::clone(self.state.checkouts.history()),
            pick: open.code.pick.clone(),
        };
        let tickets = &mut self.state.tickets;
        let ticket = tickets
            .of(Subject::Code)
            .unwrap_or_else(|| tickets.issue(Subject::Code));
        self.request(Effect::FollowCode(ticket, request));
    }

    pub fn take_code(&mut self, code: CodeState) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let was_awaited = open.review.shown.awaits_code();
        let has_changed = match (open.review.shown.code.view(), code.view()) {
            (Some(before), Some(now)) => {
                before.changes.base.id != now.changes.base.id
                    || !before.changes.differing(&now.changes).is_empty()
            }
            (None, Some(_)) => true,
            (before, None) => before.is_some(),
        };
        if has_changed {
            open.code.was_seen = false;
            (open.looked_at.code, open.looked_at.is_called) = (None, false);
            open.code.options.opened.clear();
        }
        let offered = open.review.offered();
        open.review.take_code(code);
        let has_notes = !open.review.shown.notes.is_empty();
        if open.review.offered() != offered {
            self.put_new_question();
        } else if was_awaited && let Some(Dialog::Preparing(with_notes)) = self.state.dialog {
            self.prepare(with_notes);
        }
        // Notes follow the code.
        if has_changed && has_notes {
            self.read_again();
        }
    }
}
