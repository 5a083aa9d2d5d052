//! The page of notes, and the walk through the open ones after a revision.

use super::{Composer, Facts, Page, PageKind};
use crate::{
    base::{Phrase, say, text::Tone},
    locale::Locale,
    model::NoteState,
    present::{
        card,
        document::{WIDEST_PROSE, links::Landing},
    },
    store::Looked,
    tui::{
        keymap::Action,
        message::{Reach, Wish, Work},
        state::{OpenRun, Pane, State},
        update::Update,
    },
};
use std::collections::BTreeSet;
use uuid::Uuid;

#[derive(Clone, Default)]
pub struct Walk {
    /// The revise whose walk has been offered.
    offered_for: Option<Uuid>,
    /// The notes that have been resolved or kept since.
    pub gone_through: BTreeSet<Uuid>,
}

pub struct Notes;

impl PageKind for Notes {
    fn title(&self, _: &OpenRun, locale: &Locale) -> String {
        locale.get("page-notes")
    }

    fn facts(&self, open: &OpenRun) -> Facts {
        Facts::of_run(&open.review.shown)
    }

    fn lay_out(&self, page: &mut Composer) {
        let sheet = page.sheet;
        let listed = card::notes_in_order(&sheet.review.shown, &sheet.walk.gone_through);
        page.layout = card::notes_page(&sheet.review.shown, listed, &sheet.locale, page.columns);
    }

    fn is_worth_calling(&self, open: &OpenRun) -> bool {
        let notes = &open.review.shown.notes;
        notes.iter().any(|it| it.is_draft() || it.is_open())
    }

    /// Puts the cursor on the first note that is still to be dealt with.
    fn on_call(&self, update: &mut Update) {
        let Some(open) = &mut update.state.open else {
            return;
        };
        let (notes, done) = (&open.review.shown.notes, &open.walk.gone_through);
        let waiting = notes
            .iter()
            .find(|it| it.is_open() && !done.contains(&it.note.id));
        let unresolved = notes.iter().find(|it| it.state != NoteState::Resolved);
        if let Some(first) = waiting.or(unresolved).or(notes.first()) {
            open.reader.go_to_note(first.note.id);
        }
    }

    fn hints(&self, open: &OpenRun) -> &'static [Action] {
        match open.note_at_cursor() {
            Some(_) => &[Action::ToPassage, Action::KeepLesson],
            None => &[],
        }
    }

    /// Only a note that has just been resolved is sure to keep its place in the list.
    fn renew_note(&self, id: Uuid, open: &mut OpenRun, locale: &Locale) -> bool {
        let Some(tracked) = open.review.shown.note(id) else {
            return false;
        };
        if tracked.state != NoteState::Resolved || !open.walk.gone_through.contains(&id) {
            return false;
        }
        let columns = open.reader.columns().min(WIDEST_PROSE);
        let alone = card::notes_page(&open.review.shown, vec![tracked], locale, columns);
        open.reader.replace_listed_note(id, alone);
        true
    }

    fn status_when_revised(&self, state: &State) -> Phrase {
        say!(
            "walk-how",
            resolve = state.key(Action::Resolve),
            keep = state.key(Action::Keep),
            take_up = state.key(Action::TakeUp)
        )
    }
}

impl Update<'_> {
    /// Opens the walk once for each revision, and not over anything that the person is doing.
    pub fn offer_walk(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let shown = &open.review.shown;
        let (revise, is_seen) = match (shown.revision(), shown.replied_revise()) {
            (Some(revision), _) => (revision.asked_by, revision.is_seen),
            (None, Some(revise)) => (revise, false),
            (None, None) => return,
        };
        if shown.ready().is_none() || open.walk.offered_for.replace(revise) == Some(revise) {
            return;
        }
        open.walk.gone_through.clear();
        let is_reading = open.pane == Pane::Reader && open.reader.page != Page::Notes;
        let is_busy =
            is_reading || self.state.dialog.is_some() || self.state.first_screen.is_some();
        if !is_busy && !is_seen && open.review.shown.open_notes().next().is_some() {
            // It told of the revise.
            self.state
                .flash
                .take_if(|flash| flash.tone != Tone::Warning);
            self.call_page(Page::Notes);
        }
    }

    pub fn show_passage(&mut self) {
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
            _ if open.reader.page != Page::Notes => {}
            Some(path) if open.review.situation().sources.was_read(path) => {
                open.reader.follow(Page::document(path), Some(line))
            }
            Some(path) => {
                let wish = Wish {
                    paths: Ok(vec![path.to_string()]),
                    landing: Landing::Line(line),
                };
                self.work(Work::ReadFiles(vec![wish], Reach::Link));
            }
            None => open.reader.follow(open.main_page(), None),
        }
    }

    /// Goes to the next open note that has not been dealt with, and after the last of a walk to the card.
    pub fn walk_on(&mut self, done: Uuid) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        let is_new = open.walk.gone_through.insert(done);
        if open.reader.page != Page::Notes {
            return;
        }
        let notes = &open.review.shown.notes;
        let at = notes
            .iter()
            .position(|tracked| tracked.note.id == done)
            .unwrap_or(0);
        let mut from_here = notes[at..].iter().chain(&notes[..at]);
        let next = from_here.find(|tracked| {
            tracked.is_open() && !open.walk.gone_through.contains(&tracked.note.id)
        });
        if let Some(next) = next {
            return open.reader.go_to_note(next.note.id);
        }
        open.reader.go_to_note(done);
        let shown = &open.review.shown;
        if is_new && (shown.revision().is_some() || shown.replied_revise().is_some()) {
            self.end_walk();
        }
    }

    fn end_walk(&mut self) {
        let Some(open) = &mut self.state.open else {
            return;
        };
        open.show_main_page();
        open.pane = Pane::Card;
        // The walk has shown the changes at notes, and no others.
        let changes = open.review.shown.changes_since_decision();
        if !changes.is_empty() && changes.iter().all(|change| !change.notes.is_empty()) {
            open.look_at_files();
            open.look_at_code();
        }
        let summary = say!("walk-done", count = open.review.shown.open_notes().count());
        self.remember(Looked::AtChanges);
        self.take_up_what_was_looked_at();
        self.flash(Tone::Good, summary);
    }
}
