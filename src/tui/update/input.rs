//! Where an input goes, and the ways out of the console.

use super::Update;
use crate::{
    gate::Outcome,
    review::{Asked, Ending},
    tui::{
        compose::card::is_too_small,
        input::{Input, Timing},
        keymap::{Action, Key, Scope},
        message::{Effect, Work},
        pages::Page,
        state::{Deed, Dialog, Held, Leaving, Mode},
    },
};
use ratatui::layout::Size;

impl Update<'_> {
    pub fn input(&mut self, input: Input, timing: Timing) {
        if let Input::Resize(size) = input {
            return self.resize(size);
        }
        self.state.untouched = false;
        self.state.flash = None;
        if let Some(open) = &mut self.state.open {
            open.is_arriving = false;
        }
        if input.key() == Some(Key::Ctrl('c')) {
            // Held keys may be a note, so they have their turn first. A second Ctrl-C waits for nothing.
            let is_second = self.state.held.iter().any(|held| held.input == input);
            if is_second || self.held_keys_only_look() {
                return self.quit();
            }
            return self.hold(input, timing);
        }
        if input.key() == Some(Key::Ctrl('z')) && !self.state.is_writing() {
            return self.request(Effect::Suspend);
        }
        // A screen that cannot be read takes no answer.
        if is_too_small(self.state) {
            if input.action(&self.state.keymap, Scope::Run) == Some(Action::Quit) {
                self.quit();
            }
            return;
        }
        if self.has_to_wait(&input) {
            return self.hold(input, timing);
        }
        if self.state.opening.is_some() {
            return match input.action(&self.state.keymap, Scope::Run) {
                Some(Action::Quit) => self.quit(),
                _ => self.leave_run(Leaving::ToLookAround),
            };
        }
        if let Input::Click(at) = input {
            self.click(at, timing);
            return self.take_up_what_was_looked_at();
        }
        let scope = self.state.scope();
        let action = input.action(&self.state.keymap, scope);
        match scope {
            Scope::Inbox | Scope::Filter => self.inbox_input(action, &input),
            Scope::Run => self.run_input(action, &input, timing),
            Scope::Files | Scope::Find => self.finder_input(action, &input, timing),
            _ => self.dialog_input(action, &input, timing),
        }
        self.take_up_what_was_looked_at();
    }

    fn hold(&mut self, input: Input, timing: Timing) {
        // No question has the number 0, so an early input stays early.
        let question_number = match timing {
            Timing::InTime => self.state.question_number,
            Timing::Early => 0,
        };
        self.state.held.push(Held {
            input,
            question_number,
        });
    }

    fn held_keys_only_look(&self) -> bool {
        use Action::{Move, NextSection, PagerMove, PreviousSection, Raw, Wrap};
        self.state.held.iter().all(|held| {
            let action = held.input.action(&self.state.keymap, Scope::Run);
            matches!(
                action,
                Some(Move(_) | PagerMove(_) | NextSection | PreviousSection | Raw | Wrap)
            )
        })
    }

    /// Keys keep their order. Leaving waits for nothing, unless earlier keys may give it another meaning.
    fn has_to_wait(&self, input: &Input) -> bool {
        let state = &self.state;
        let action = input.action(&state.keymap, Scope::Run);
        if !state.held.is_empty() {
            return action != Some(Action::Quit) || !self.held_keys_only_look();
        }
        let leaves = matches!(action, Some(Action::Back | Action::Quit));
        match &state.opening {
            Some(_) => !leaves || state.open.is_some(),
            None => {
                state.holds_keys()
                    && state.dialog.is_none()
                    && !leaves
                    && action.is_some_and(needs_rows)
            }
        }
    }

    fn resize(&mut self, size: Size) {
        let was_too_small = is_too_small(self.state);
        self.state.size = size;
        if is_too_small(self.state) {
            self.close_approval();
        } else if was_too_small {
            self.state.question_number += 1;
        }
    }

    pub fn quit(&mut self) {
        if self.state.is_writing() {
            self.state.quit_after_write = true;
            return;
        }
        if self.would_lose_notes() {
            self.state.dialog = Some(Dialog::Sure(Deed::Quit));
            return;
        }
        self.quit_now();
    }

    /// Says whether to ask before leaving. The person is asked once: a second Ctrl-C ends the console.
    pub fn would_lose_notes(&self) -> bool {
        let is_asked = matches!(self.state.dialog, Some(Dialog::Sure(Deed::Quit)));
        !is_asked && matches!(&self.state.open, Some(open) if !open.review.unsaved().is_empty())
    }

    pub fn quit_now(&mut self) {
        self.note_cancel();
        if self.state.mode == Mode::Ask {
            self.quit_with(Ending::Undecided(Outcome::Cancel));
        } else {
            self.request(Effect::Quit(None));
        }
    }

    pub fn quit_with(&mut self, ending: Ending) {
        let asked = match &self.state.open {
            Some(open) => Asked::about(Some(&open.review.shown.run.listed), ending),
            None => Asked::about(None, ending),
        };
        self.request(Effect::Quit(Some(asked)));
    }

    pub fn leave_run(&mut self, leaving: Leaving) {
        if self.state.mode == Mode::Ask {
            return self.quit();
        }
        if self.would_lose_notes() {
            self.state.dialog = Some(Dialog::Sure(Deed::LeaveRun(leaving)));
            return;
        }
        self.leave_run_now(leaving);
    }

    pub fn leave_run_now(&mut self, leaving: Leaving) {
        if leaving == Leaving::Cancel {
            self.note_cancel();
        }
        self.close_run();
    }

    pub fn close_run(&mut self) {
        if let Some(mut left) = self.state.open.take() {
            self.state.places = left.reader.take_places();
        }
        self.state.opening = None;
        self.state.tickets.cancel_for_run();
        self.request(Effect::Focus(None));
    }

    /// Lets an agent that waits at the open run's gate go.
    fn note_cancel(&mut self) {
        let Some(open) = &self.state.open else { return };
        if let Some(gate) = open.review.gate_to_cancel(self.state.checkouts.history()) {
            let run_id = open.review.run_id().clone();
            self.work(Work::Cancel { run_id, gate });
        }
    }
}

fn needs_rows(action: Action) -> bool {
    let is_apart = matches!(
        action,
        Action::Help | Action::Actions | Action::Highlight(_) | Action::SwitchPane
    );
    !is_apart && Page::called_by(action).is_none()
}
