//! Asking for a run to be read, and taking the reading when it comes.
//!
//! Readings arrive in the order in which they were asked for, but any time later. By then the
//! person may have typed on, answered, or left the run.

use super::Update;
use crate::{
    base::text::Tone,
    model::{RunId, RunKey},
    review::{FollowedChanges, Inspection, Rebind},
    store::Looked,
    tui::{
        message::{Effect, Occasion, Reading, Request, Work},
        pages::Page,
        state::{Dialog, LookedAt, Mode, OpenRun, Opening, Pane, Screen, Subject},
    },
};
use std::sync::Arc;

impl Update<'_> {
    /// What is read becomes the version that an approval is bound to.
    pub fn open_run(&mut self, key: RunKey) {
        self.state.checkouts.visit(&key.checkout);
        self.state.tickets.cancel_for_run();
        self.take_up(key.id);
    }

    /// Reads the open run again, and binds an approval to that version.
    pub fn take_up(&mut self, run_id: RunId) {
        self.state.opening = Some(Opening {
            run_id: run_id.clone(),

            is_slow: false,
        });
        self.read_run(run_id, Occasion::Opening);
    }

    /// Takes up the version that is shown, once the person is back at the card from its changes.
    pub fn take_up_what_was_looked_at(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        if open.pane == Pane::Card
            && self.state.dialog.is_none()
            && open.review.needs_taking_up()
            && open.has_looked_at_changes()
        {
            open.review.take_up_shown();
            open.looked_at = LookedAt::default();
            self.remember(Looked::AtCard);
            self.put_new_question();
        }
    }

    /// The run that is on screen or on its way there.
    pub fn visited_run(&self) -> Option<RunId> {
        match (&self.state.opening, &self.state.open) {
            (Some(opening), _) => Some(opening.run_id.clone()),
            (None, Some(open)) => Some(open.review.run_id().clone()),
            (None, None) => None,
        }
    }

    /// Reads the run again, also while it is being opened: that reading may have been made before the change.
    pub fn read_again(&mut self) {
        self.state.has_changed_again = self.state.tickets.waits_for(Subject::Change);
        if !self.state.has_changed_again
            && let Some(run_id) = self.visited_run()
        {
            self.read_run(run_id, Occasion::Change);
        }
    }

    pub fn read_run(&mut self, run_id: RunId, occasion: Occasion) {
        let open = self.state.open.as_ref();
        self.work(Work::Read(Request {
            run_id,
            surroundings: Arc::clone(&self.state.checkouts.project().catalog.surroundings),
            own_changes: open
                .map(|open| open.review.own_changes())
                .unwrap_or_default(),
            occasion,
        }));
    }

    pub fn take_reading(&mut self, reading: Reading) {
        let Reading {
            inspection,
            own_changes,
            occasion,
        } = reading;
        let is_outdated = matches!(occasion, Occasion::Change) && self.state.has_changed_again;

        match occasion {
            Occasion::Opening => {
                self.work(Work::Remember(Arc::clone(&inspection.run), Looked::AtCard));
                self.work(Work::PruneTexts);
                self.show_reading(inspection, own_changes, Rebind::ToNewVersion);
                self.go_to_first_screen();
                self.state.opening = None;
            }
            // The run changes by gatecard's own hand, and a later reading follows the answer.
            Occasion::Change if self.state.is_writing() => {}
            Occasion::Change => self.show_reading(inspection, own_changes, Rebind::No),
            Occasion::Answer(settled) if self.state.quit_after_write => {
                self.quit_with(settled.ending)
            }
            Occasion::Answer(settled) => {
                let rebind = self.show_ending(settled, &inspection);
                self.show_reading(inspection, own_changes, rebind);
            }
        }
        if is_outdated {
            self.read_again();
        }
    }

    fn go_to_first_screen(&mut self) {
        match self.state.first_screen.take() {
            Some(Screen::Reader) => self.focus(Pane::Reader),
            Some(Screen::Changes) => self.call_page(Page::Changes),
            Some(Screen::Code) => {
                self.show_in_reader(Page::Code);
                self.ask_for_code();
            }
            Some(Screen::Agent) => self.call_page(Page::Agent),
            Some(Screen::Notes) => self.call_page(Page::Notes),
            Some(Screen::Trace) => self.show_in_reader(Page::Trace),
            Some(Screen::Card | Screen::Inbox) | None => {}
        }
    }

    fn show_reading(
        &mut self,
        inspection: Inspection,
        own_changes: FollowedChanges,
        rebind: Rebind,
    ) {
        let run = Arc::clone(&inspection.run);
        match &mut self.state.open {
            Some(open) if open.review.situation().key() == run.situation().key() => {
                let offered = open.review.offered();
                let unresolved = open.review.shown.unresolved_ids();
                let came_by_itself = rebind == Rebind::No
                    && open.review.situation().version != run.situation().version;
                let has_new_reply = inspection.last_reply.is_some()
                    && inspection.last_reply != open.review.shown.last_reply;
                // An agent writes the run file in several steps, all of which bring one new card.
                let is_still_arriving =
                    open.is_arriving && open.review.keeps_documents(run.situation());
                let is_new_card = came_by_itself
                    && self.state.dialog.is_none()
                    && (is_still_arriving || open.review.is_followed_by(run.situation()));
                let bound = Arc::clone(open.review.bound());
                let rebind = if is_new_card {
                    Rebind::ToNewVersion
                } else {
                    rebind
                };
                open.refresh(inspection, own_changes, rebind);
                open.is_arriving |= came_by_itself && !Arc::ptr_eq(&bound, open.review.bound());
                if let Some(editor) = self.state.dialog.as_mut().and_then(Dialog::editor_mut) {
                    editor.follow(&open.review.shown);
                }
                if rebind == Rebind::ToNewVersion || open.review.offered() != offered {
                    self.put_new_question();
                } else if open.review.shown.unresolved_ids() != unresolved {
                    // The person has agreed to pass on, and to close, other notes.
                    self.close_approval();
                }
                if has_new_reply {
                    self.tell_of_reply();
                } else if came_by_itself && self.state.mode == Mode::Demo {
                    // It said that the agent would answer.
                    self.state.flash.take_if(|flash| flash.tone == Tone::Good);
                }
            }
            _ => {
                let places = std::mem::take(&mut self.state.places);

                self.state.open = Some(OpenRun::new(inspection, places));
                self.state.untouched = false;
                self.state.inbox.select(run.situation().key());
                self.request(Effect::Focus(Some(run.situation().key())));
                self.put_new_question();
            }
        }
        self.ask_for_code();
        self.offer_walk();
        self.work(Work::NoteStart(Arc::clone(&run)));
        self.work(Work::Remember(run, Looked::InPassing));
    }

    /// Nothing that was chosen or typed for the last card counts for this one.
    pub fn put_new_question(&mut self) {
        self.state.question_number += 1;
        self.state.tickets.cancel(Subject::Agdf);
        self.close_approval();
        let Some(open) = &mut self.state.open else {
            return;
        };
        open.highlight = None;
        if open.review.offered().is_some() {
            // Nothing is approved beside the rows of an earlier version.
            open.reader.asked = None;
        }
        if open.review.is_checking() {
            let run = Arc::clone(&open.review.shown.run);
            self.work(Work::Check(run));
        }
    }
}
