//! What keys do while a dialog is open.

use super::Update;
use crate::{
    base::{Phrase, say, text::Row},
    review::{NoteAct, WithNotes},
    tui::{
        compose::panel,
        input::{Input, Timing},
        keymap::{Action, Move},
        state::{Confirm, Deed, Dialog, Match, Pane, Search, SendBack, Target},
    },
};

impl Update<'_> {
    pub fn dialog_input(&mut self, action: Option<Action>, input: &Input, timing: Timing) {
        match action {
            Some(Action::Move(motion) | Action::PagerMove(motion)) => self.move_in_dialog(motion),
            // An Enter that was typed before the confirmation was drawn never submits it.
            Some(Action::Record) if timing == Timing::Early => {}
            Some(Action::Record) => self.submit_confirmation(),
            Some(Action::Accept | Action::Send) => self.accept_dialog(),
            Some(Action::Yes)
                if timing == Timing::Early
                    && matches!(self.state.dialog, Some(Dialog::Sure(Deed::Disturb(..)))) => {}
            Some(Action::Yes) => self.accept_dialog(),
            Some(Action::Back | Action::Help | Action::No) => self.close_dialog(),
            Some(Action::PassNotesOn) => self.prepare(WithNotes::Yes),
            Some(Action::KeepNotes) => self.prepare(WithNotes::No),
            Some(Action::DeviationsFromConfirmation) => self.show_deviations(),
            Some(Action::Copy) => self.copy_message(),
            Some(Action::Vote(vote)) => self.vote(vote),
            Some(Action::Quit) => self.quit(),
            _ => self.type_into_dialog(input, timing),
        }
    }

    fn move_in_dialog(&mut self, motion: Move) {
        let extent = panel::extent(self.state);
        match &mut self.state.dialog {
            Some(Dialog::Text { scroll, .. } | Dialog::Confirm(Confirm { scroll, .. })) => {
                *scroll = motion.apply(*scroll, extent.positions, extent.page);
            }
            Some(Dialog::Lessons { lessons, at }) => {
                *at = motion.apply(*at, lessons.len(), extent.page)
            }
            Some(Dialog::Pick { items, at, .. }) => {
                *at = motion.apply(*at, items.len(), extent.page)
            }
            _ => {}
        }
    }

    fn type_into_dialog(&mut self, input: &Input, timing: Timing) {
        match &mut self.state.dialog {
            Some(Dialog::Search(query)) => {
                input.edit(query);
            }
            // AGDF wants an answer that was given after its presentation, and a repetition a fresh one.
            Some(Dialog::Confirm(confirm))
                if timing == Timing::Early
                    && (confirm.presented.is_some() || confirm.repeats.is_some()) => {}
            Some(Dialog::Confirm(confirm)) => {
                let is_edited = input.edit(&mut confirm.typed);
                if is_edited {
                    confirm.complaint = None;
                }
            }
            Some(dialog) => {
                if let Some(editor) = dialog.editor_mut()
                    && editor.take(input)
                {
                    let draft = (*editor.draft).clone();
                    self.save_draft(draft);
                }
            }
            None => {}
        }
    }

    fn close_dialog(&mut self) {
        if let Some(mut dialog) = self.state.dialog.take()
            && let Some(editor) = dialog.editor_mut()
        {
            self.finish_editing(&editor.draft.note);
        }
    }

    /// Closes the dialog and does what it was opened for.
    pub fn accept_dialog(&mut self) {
        let dialog = self.state.dialog.take();
        let Some(open) = &mut self.state.open else {
            return;
        };
        match dialog {
            Some(Dialog::Note(editor)) if editor.is_question() => {
                self.send_question(editor.draft.note)
            }
            Some(Dialog::Note(editor)) => self.finish_editing(&editor.draft.note),
            Some(Dialog::SendNotes(_)) => {
                let own = open.review.own_drafts();
                self.act_on_notes(NoteAct::SendDrafts(own));
            }
            Some(Dialog::Sure(Deed::Quit)) => self.quit_now(),
            Some(Dialog::Sure(Deed::LeaveRun(leaving))) => self.leave_run_now(leaving),
            Some(Dialog::Sure(Deed::Withdraw(note))) => self.withdraw(*note),
            Some(Dialog::Sure(Deed::Disturb(run, write))) => self.disturb(&run, write),
            Some(Dialog::Search(query)) => {
                open.reader.search = Search::new(query, &open.reader.layout.source);
                self.go_to_match(Match::First);
            }
            Some(Dialog::Pick { items, at, .. }) => {
                if let Some((_, target)) = items.into_iter().nth(at) {
                    self.go_to(target);
                }
            }
            Some(Dialog::SendBack(SendBack {
                answer,
                shown,
                code,
                ..
            })) => {
                let submission = open.review.send_back(answer, shown, code);
                self.submit(submission);
            }
            _ => {}
        }
    }

    /// Lets the person pick one of `items`, starting `at` one of them.
    pub fn pick(&mut self, title: Phrase, items: Vec<(Row, Target)>, at: usize) {
        if items.is_empty() {
            self.tell(say!("pick-nothing"));
        } else {
            self.state.dialog = Some(Dialog::Pick { title, items, at });
        }
    }

    pub fn pick_unless_alone(&mut self, title: Phrase, mut items: Vec<(Row, Target)>) {
        if items.len() == 1 {
            let (_, only) = items.remove(0);
            self.go_to(only);
        } else {
            self.pick(title, items, 0);
        }
    }

    fn go_to(&mut self, target: Target) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        match target {
            Target::Line(line) => {
                open.reader.jump(line);
                open.pane = Pane::Reader;
            }
            Target::Page(page) => self.show_in_reader(page),
            Target::Followed(page, line) => {
                open.reader.follow(page, line);
                open.pane = Pane::Reader;
            }

            Target::File(path) => self.open_file(&path),
            Target::Base(id) => self.choose_base(id),
            Target::Scope(scope) => self.look_at(scope),
            Target::Commit(id) => self.read_commit(id),
            Target::Lesson(delta) => self.learn(delta),
        }
    }
}
