//! The list of notes, and the walk through the open ones after a revision.

use super::Update;
use crate::{
    base::{say, text::Tone},
    model::{NoteState, TrackedNote},
    present::document::links::Landing,
    review::NoteAct,
    store::Looked,
    tui::{
        keymap::Action,
        message::{Reach, Wish, Work},
        state::{Content, Deed, Dialog, Pane, Part, main_content},
    },
};
use std::sync::Arc;
use uuid::Uuid;

impl Update<'_> {
    /// With the cursor on the first note that is still to be dealt with.
    pub(super) fn show_notes(&mut self) {
        self.show_in_reader(Content::Notes);
        let Some(open) = &mut self.state.open else {
            return;
        };
        let notes = &open.review.notes;
        let waiting = notes
            .iter()
            .find(|tracked| tracked.is_open() && !open.gone_through.contains(&tracked.note.id));
        let unresolved = notes
            .iter()
            .find(|tracked| tracked.state != NoteState::Resolved);
        if let Some(first) = waiting.or(unresolved).or(notes.first()) {
            open.reader.go_to_note(first.note.id);
        }
    }

    /// Once for each revision, and not over anything that the person is doing.
    pub(super) fn offer_walk(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let (Some(revision), Some(_)) = (open.review.revision, open.review.ready()) else {
            return;
        };
        if open.walked.replace(revision.asked_by) == Some(revision.asked_by) {
            return;
        }
        open.gone_through.clear();
        let is_reading = open.pane == Pane::Reader && open.reader.content != Content::Notes;
        let is_busy =
            is_reading || self.state.dialog.is_some() || self.state.first_screen.is_some();
        if !is_busy && !revision.is_seen && open.review.open_notes().next().is_some() {
            // It told of the revise.
            self.state
                .flash
                .take_if(|flash| flash.tone != Tone::Warning);
            self.show_notes();
        }
    }

    /// Says what to do if the cursor is on none.
    fn chosen_note(&mut self) -> Option<TrackedNote> {
        let chosen = self.state.open.as_ref()?.note_at_cursor().cloned();
        if chosen.is_none() {
            self.tell(say!(
                "notes-choose-first",
                key = self.state.key(Action::Notes)
            ));
        }
        chosen
    }

    pub(super) fn resolve_note(&mut self) {
        let Some(tracked) = self.chosen_note() else {
            return;
        };
        match tracked.state {
            NoteState::Draft => self.tell(say!(
                "notes-still-draft",
                key = self.state.key(Action::Withdraw)
            )),
            NoteState::Open => self.act_on_notes(NoteAct::Resolve(tracked.note.id)),
            NoteState::Resolved | NoteState::Withdrawn => {}
        }
    }

    pub(super) fn keep_note(&mut self) {
        let Some(tracked) = self.chosen_note() else {
            return;
        };
        match tracked.state {
            NoteState::Resolved => self.act_on_notes(NoteAct::Reopen(tracked.note.id)),
            _ => self.walk_on(tracked.note.id),
        }
    }

    pub(super) fn edit_note(&mut self) {
        match self.chosen_note() {
            Some(tracked) if tracked.is_the_persons_own() => {
                self.edit(tracked.note.into(), Part::Text)
            }
            Some(_) => self.tell(say!("notes-heard-already")),
            None => {}
        }
    }

    pub(super) fn ask_to_withdraw(&mut self) {
        match self.chosen_note() {
            Some(tracked) if tracked.is_the_persons_own() => {
                self.state.dialog = Some(Dialog::Sure(Deed::Withdraw(Box::new(tracked.note))))
            }
            Some(_) => self.tell(say!("notes-heard-already")),
            None => {}
        }
    }

    pub(super) fn show_passage(&mut self) {
        let Some(tracked) = self.chosen_note() else {
            return;
        };
        let Some(open) = &mut self.state.open else {
            return;
        };
        let line = tracked
            .stands_after
            .or(tracked.lines().map(|lines| *lines.start()))
            .unwrap_or(1)
            .max(1);
        match tracked.note.anchor.path() {
            _ if open.reader.content != Content::Notes => {}
            Some(path) if open.review.run.sources.was_read(path) => open
                .reader
                .follow(Content::Document(path.to_string()), Some(line)),
            Some(path) => {
                let wish = Wish {
                    paths: Ok(vec![path.to_string()]),
                    landing: Landing::Line(line),
                };
                self.work(Work::ReadFiles(vec![wish], Reach::Link));
            }
            None => open
                .reader
                .follow(main_content(&open.review.run, open.review.step()), None),
        }
    }

    pub(super) fn notes_moved(&mut self, ids: &[Uuid], state: NoteState) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let were_drafts = ids
            .iter()
            .filter_map(|id| open.review.note(*id))
            .any(TrackedNote::is_draft);
        for &id in ids {
            open.review.set_state(id, state);
        }
        match (state, ids, &open.reader.content) {
            (NoteState::Resolved, &[id], Content::Notes) => open.reader.outdated_note = Some(id),
            _ => open.reader.notes_outdated = true,
        }
        match (state, ids) {
            (NoteState::Resolved, &[id]) => self.walk_on(id),
            (NoteState::Open, _) if were_drafts => {
                let sent = say!(
                    "notes-sent",
                    count = ids.len(),
                    key = self.state.key(Action::Copy)
                );
                self.flash(Tone::Good, sent);
            }
            (NoteState::Open, &[id]) if open.reader.content == Content::Notes => {
                open.reader.go_to_note(id)
            }
            _ => {}
        }
    }

    /// To the next open note that has not been dealt with. After the last of a walk, to the card.
    fn walk_on(&mut self, done: Uuid) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let is_new = open.gone_through.insert(done);
        if open.reader.content != Content::Notes {
            return;
        }
        let notes = &open.review.notes;
        let at = notes
            .iter()
            .position(|tracked| tracked.note.id == done)
            .unwrap_or(0);
        let mut from_here = notes[at..].iter().chain(&notes[..at]);
        let next = from_here
            .find(|tracked| tracked.is_open() && !open.gone_through.contains(&tracked.note.id));
        if let Some(next) = next {
            return open.reader.go_to_note(next.note.id);
        }
        open.reader.go_to_note(done);
        if is_new && open.review.revision.is_some() {
            self.end_walk();
        }
    }

    fn end_walk(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        open.reader
            .restart(main_content(&open.review.run, open.review.step()));
        open.pane = Pane::Card;
        let summary = say!("walk-done", count = open.review.open_notes().count());
        let seen = Work::Remember(Arc::clone(&open.review.run), Looked::AtChanges);
        self.work(seen);
        self.flash(Tone::Good, summary);
    }
}
