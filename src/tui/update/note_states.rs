//! Resolving, reopening, editing and withdrawing the note under the cursor.

use super::Update;
use crate::{
    base::{say, text::Tone},
    model::{NoteState, TrackedNote},
    review::NoteAct,
    tui::{
        keymap::Action,
        pages::Page,
        state::{Deed, Dialog, Part},
    },
};
use uuid::Uuid;

impl Update<'_> {
    /// Says what to do if the cursor is on none.
    pub fn chosen_note(&mut self) -> Option<TrackedNote> {
        let chosen = self.state.open.as_ref()?.note_at_cursor().cloned();
        if chosen.is_none() {
            self.tell(say!(
                "notes-choose-first",
                key = self.state.key(Action::Notes)
            ));
        }
        chosen
    }

    pub fn resolve_note(&mut self) {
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

    pub fn keep_note(&mut self) {
        let Some(tracked) = self.chosen_note() else {
            return;
        };
        match tracked.state {
            NoteState::Resolved => self.act_on_notes(NoteAct::Reopen(tracked.note.id)),
            _ => self.walk_on(tracked.note.id),
        }
    }

    pub fn edit_note(&mut self) {
        match self.chosen_note() {
            Some(tracked) if tracked.is_the_persons_own() => {
                self.edit(tracked.note.into(), Part::Text)
            }
            Some(_) => self.tell(say!("notes-heard-already")),
            None => {}
        }
    }

    pub fn ask_to_withdraw(&mut self) {
        match self.chosen_note() {
            Some(tracked) if tracked.is_the_persons_own() => {
                self.state.dialog = Some(Dialog::Sure(Deed::Withdraw(Box::new(tracked.note))))
            }
            Some(_) => self.tell(say!("notes-heard-already")),
            None => {}
        }
    }

    pub fn notes_moved(&mut self, ids: &[Uuid], state: NoteState) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let were_drafts = ids
            .iter()
            .filter_map(|id| open.review.shown.note(*id))
            .any(TrackedNote::is_draft);
        let is_question =
            matches!(ids, [id] if open.review.shown.note(*id).is_some_and(|it| it.note.asks()));
        for &id in ids {
            open.review.set_state(id, state);
        }
        match (state, ids) {
            (NoteState::Resolved, &[id]) => self.walk_on(id),
            (NoteState::Open, _) if were_drafts && is_question => self.tell_of_question(),
            (NoteState::Open, _) if were_drafts => {
                let sent = say!(
                    "notes-sent",
                    count = ids.len(),
                    key = self.state.key(Action::Copy)
                );
                self.flash(Tone::Good, sent);
            }
            (NoteState::Open, &[id]) if open.reader.page == Page::Notes => {
                open.reader.go_to_note(id)
            }
            _ => {}
        }
    }
}
