//! Asks before a write in the checkout would send a Verified Change to PRD.

use super::Update;
use crate::{
    project::Run,
    tui::{
        message::Work,
        state::{Deed, Dialog, Write},
    },
};
use std::sync::Arc;

impl Update<'_> {
    /// Says whether `write` may go ahead. If not, the person is asked, and their yes starts it again.
    pub fn may_write(&mut self, write: Write) -> bool {
        let is_outside = matches!((&write, &self.state.open), (Write::Approval(_), Some(open)) if !open.review.shown.approval_writes_in_checkout());
        let mut fragile = self.state.checkouts.project().catalog.verified_changes();
        let run = fragile
            .find(|run| !self.state.disturbed.contains(&run.key()))
            .cloned();
        drop(fragile);
        match run {
            Some(run) if !is_outside => {
                self.state.dialog = Some(Dialog::Sure(Deed::Disturb(run, write)));
                self.state.question_number += 1;
                false
            }
            _ => true,
        }
    }

    pub fn disturb(&mut self, run: &Arc<Run>, write: Write) {
        self.state.disturbed.push(run.key());
        match write {
            Write::Approval(with_notes) => self.prepare(with_notes),
            Write::Repetition => self.choose_highlighted(),
            Write::Lesson(delta) => self.learn(delta),
            Write::Vote(vote, lessons, at) => {
                self.state.dialog = Some(Dialog::Lessons { lessons, at });
                self.vote(vote);
            }
        }
    }

    pub fn learn(&mut self, delta: crate::playbook::Delta) {
        if self.may_write(Write::Lesson(delta.clone())) {
            self.work(Work::Learn(delta));
        }
    }
}
