//! What the person has done to notes that no reading shows yet.
//!
//! The store holds the notes, and each reading brings them. A reading takes time, and the store may
//! be unwritable, so the person's own changes are laid over it until one has caught up.

use super::Draft;
use crate::{
    diff::passages::Trails,
    model::{Anchor, Note, NoteKind, NoteState, TrackedNote},
    project::OpenedRun,
    review::Review,
};
use std::{collections::BTreeMap, sync::Arc};
use uuid::Uuid;

#[derive(Clone, Default)]
pub struct Pending {
    changes: BTreeMap<Uuid, Change>,
    count: u64,
}

/// What one review knows of the drafts, for where the store falls short.
#[derive(Clone, Debug)]
pub struct OwnDrafts {
    /// The drafts that were shown. They stand in for files that have been damaged since.
    pub(super) shown: Vec<Note>,
    pub(super) unsaved: Vec<Note>,
}

impl OwnDrafts {
    pub fn was_shown(&self, id: Uuid) -> bool {
        self.shown.iter().any(|note| note.id == id)
    }
}

#[derive(Clone)]
struct Change {
    /// An empty or withdrawn one is no longer listed.
    tracked: TrackedNote,
    number: u64,
    /// The draft, for as long as the store has failed to take it.
    unsaved: Option<Draft>,
}

/// The person's changes at the moment when a reading is asked for.
#[derive(Default)]
pub struct OwnChanges {
    count: u64,
    unsaved: Vec<Draft>,
}

/// The person's changes, with each unsaved draft where its passage stands in the new reading.
pub struct FollowedChanges {
    count: u64,
    unsaved: Vec<TrackedNote>,
}

impl OwnChanges {
    /// Follows the drafts that were begun on an earlier version of a file. This compares texts.
    pub fn follow(self, run: &OpenedRun) -> FollowedChanges {
        let mut unsaved = Vec::new();
        for Draft { note, written_on } in self.unsaved {
            if let Some(old) = written_on
                && !run.situation().sources.matches(&old.path, &old.digest)
                && let Some(new) = run.text(&old.path)
            {
                let mut tracked = TrackedNote::draft(note);
                Trails::new(&old.path, old.text, Arc::new(new.into_owned())).follow(&mut tracked);
                unsaved.push(tracked);
            }
        }
        let count = self.count;
        FollowedChanges { count, unsaved }
    }
}

impl Pending {
    /// Lays the changes that a reading has not caught up with over its `notes`.
    pub fn lay_over(&mut self, notes: &mut Vec<TrackedNote>, known: FollowedChanges) {
        self.changes.retain(|_, change| match &change.unsaved {
            Some(draft) => !notes.iter().any(|stored| {
                stored.note.id == draft.note.id && stored.note.says_the_same_as(&draft.note)
            }),
            None => change.number > known.count,
        });
        for followed in known.unsaved {
            if let Some(change) = self.changes.get_mut(&followed.note.id) {
                change.tracked = with_words_of(&change.tracked.note, followed);
            }
        }
        for change in self.changes.values() {
            put(notes, change.tracked.clone());
        }
    }
}

fn put(notes: &mut Vec<TrackedNote>, tracked: TrackedNote) {
    let is_listed = !tracked.note.is_empty() && tracked.state != NoteState::Withdrawn;
    let id = tracked.note.id;
    match notes.iter().position(|other| other.note.id == id) {
        Some(at) if is_listed => notes[at] = tracked,
        Some(at) => {
            notes.remove(at);
        }
        None if is_listed => {
            notes.push(tracked);
            TrackedNote::sort(notes);
        }
        None => {}
    }
}

fn with_words_of(note: &Note, mut tracked: TrackedNote) -> TrackedNote {
    tracked.note.kind = note.kind;
    tracked.note.text.clone_from(&note.text);
    tracked.note.suggestion.clone_from(&note.suggestion);
    tracked
}

impl Review {
    pub fn own_changes(&self) -> OwnChanges {
        let changes = self.pending.changes.values();
        OwnChanges {
            count: self.pending.count,
            unsaved: changes.filter_map(|it| it.unsaved.clone()).collect(),
        }
    }

    fn change(&mut self, tracked: TrackedNote, unsaved: Option<Draft>) {
        self.pending.count += 1;
        put(&mut self.shown.notes, tracked.clone());
        let (id, number) = (tracked.note.id, self.pending.count);
        let change = Change {
            tracked,
            number,
            unsaved,
        };
        self.pending.changes.insert(id, change);
    }

    /// Adds or replaces a draft, which counts as unsaved until [`Review::saved`]. An empty one is
    /// removed. Returns the version that it replaces.
    pub fn keep_draft(&mut self, draft: &Draft) -> Option<Note> {
        let before = self.shown.note(draft.note.id).cloned();
        let tracked = match before.clone() {
            Some(known) => TrackedNote {
                state: NoteState::Draft,
                heard: false,
                ..with_words_of(&draft.note, known)
            },
            None => TrackedNote::draft(draft.note.clone()),
        };
        let mut unsaved = draft.clone();
        if let Some(change) = self.pending.changes.get(&draft.note.id)
            && let Some(earlier) = &change.unsaved
        {
            unsaved.written_on = unsaved.written_on.or(earlier.written_on.clone());
        }
        self.change(tracked, (!draft.note.is_empty()).then_some(unsaved));
        before.map(|before| before.note)
    }

    pub fn saved(&mut self, id: Uuid) {
        if let Some(change) = self.pending.changes.get_mut(&id) {
            change.unsaved = None;
        }
    }

    /// Takes a state that the store has been given.
    pub fn set_state(&mut self, id: Uuid, state: NoteState) {
        if let Some(known) = self.shown.note(id).cloned() {
            self.change(TrackedNote { state, ..known }, None);
        }
    }

    /// The drafts that exist only here.
    pub fn unsaved(&self) -> Vec<Note> {
        let changes = self.pending.changes.values();
        let unsaved = changes.filter(|change| change.unsaved.is_some());
        unsaved.map(|change| change.tracked.note.clone()).collect()
    }

    /// Returns the draft of the person's reply to a sent note, or a new one of this kind.
    pub fn reply_to(&self, note: &Note, kind: NoteKind, fresh_id: Uuid) -> Note {
        let known = self.shown.drafts().find(|it| it.reply_to == Some(note.id));
        let mut reply = known
            .cloned()
            .unwrap_or(Note::empty(fresh_id, note.anchor.clone()));
        (reply.reply_to, reply.number, reply.kind) = (Some(note.id), note.number, kind);
        reply
    }

    pub fn own_drafts(&self) -> OwnDrafts {
        OwnDrafts {
            shown: self.shown.drafts().cloned().collect(),
            unsaved: self.unsaved(),
        }
    }

    /// The note at `anchor` that the person can still write on, or a new one.
    pub fn note_at(&self, anchor: Anchor, fresh_id: Uuid) -> Note {
        // A general note that has been sent belongs to its revise.
        let can_go_on = |tracked: &&TrackedNote| {
            let is_plain = tracked.note.kind == NoteKind::Change && tracked.note.reply_to.is_none();
            is_plain && (tracked.is_draft() || (tracked.is_unheard() && !tracked.note.is_general()))
        };
        let mut writable = self.shown.notes.iter().filter(can_go_on);
        match writable.find(|tracked| is_same_place(&tracked.note, &anchor)) {
            Some(tracked) => tracked.note.clone(),
            None => Note::empty(fresh_id, anchor),
        }
    }
}

fn is_same_place(note: &Note, anchor: &Anchor) -> bool {
    match (&note.anchor, anchor) {
        (Anchor::Lines(old), Anchor::Lines(new)) | (Anchor::Section(old), Anchor::Section(new)) => {
            let same_lines =
                (&old.path, old.line, old.end_line) == (&new.path, new.line, new.end_line);
            let same_kind = if new.was_removed() {
                note.is_on_removal()
            } else {
                !note.is_gone()
            };
            same_lines && same_kind && (old.quote == new.quote || !new.quotes_a_part())
        }
        (Anchor::File { path: old, .. }, Anchor::File { path: new, .. }) => old == new,
        (Anchor::Task { id: old, .. }, Anchor::Task { id: new, .. }) => old == new,
        (old, new) => old == new,
    }
}
