//! Reading a run's notes, and following each to the files as they are now.

use super::Noting;
use crate::{
    base::text,
    code::Changes,
    diff::passages::{Lookup, Trails},
    model::{
        Anchor, History, Note, NoteState, Origin, PassageState, ProjectPath, TextDigest,
        TrackedNote,
    },
    project::OpenedRun,
    review::Observer,
};
use std::{
    cell::OnceCell,
    collections::{BTreeMap, btree_map::Entry},
    sync::Arc,
};

impl Observer<'_> {
    /// The sent notes and these drafts, in reading order. A later draft takes the place of an
    /// earlier one, or of a sent note, with the same id.
    pub(in crate::review) fn notes(
        &self,
        run: &OpenedRun,
        history: &History,
        drafts: Vec<Note>,
    ) -> Vec<TrackedNote> {
        let mut drafts: BTreeMap<_, _> = drafts.into_iter().map(|note| (note.id, note)).collect();
        let mut tracker = Tracker::new(self, run, history);
        let mut notes = Vec::new();
        for sent in history.sent_notes(run.id()) {
            // Such drafts are left over from their sending.
            for reply in &sent.note.replies {
                drafts.remove(&reply.id);
            }
            let draft = drafts.get(&sent.note.id);
            if draft.is_some_and(|draft| draft.says_the_same_as(&sent.note)) {
                drafts.remove(&sent.note.id);
            }
            if sent.state != NoteState::Withdrawn && !drafts.contains_key(&sent.note.id) {
                notes.push(TrackedNote {
                    state: sent.state_in(run.situation()),
                    heard: sent.heard,
                    gate: sent.gate,
                    ..tracker.follow(sent.note.clone())
                });
            }
        }
        for draft in drafts.into_values() {
            notes.push(tracker.follow(draft));
        }
        TrackedNote::sort(&mut notes);
        notes
    }
}

/// Reads each file, and compares each pair of versions, once.
pub(super) struct Tracker<'a> {
    observer: &'a Observer<'a>,
    run: &'a OpenedRun,
    history: &'a History,
    /// The present version of each file, or `None` for one that is not there.
    present: BTreeMap<ProjectPath, Option<Noting>>,
    /// The trails from each earlier text, or `None` if that text is not in the store.
    trails: BTreeMap<(ProjectPath, TextDigest), Option<Trails>>,
    lookups: BTreeMap<TextDigest, Option<Lookup>>,
    /// The code, which is read only once a file with a note has gone.
    code: OnceCell<Option<Changes>>,
    new_names: BTreeMap<ProjectPath, Option<ProjectPath>>,
}

impl<'a> Tracker<'a> {
    pub(super) fn new(
        observer: &'a Observer<'a>,
        run: &'a OpenedRun,
        history: &'a History,
    ) -> Tracker<'a> {
        Tracker {
            observer,
            run,
            history,
            present: BTreeMap::new(),
            trails: BTreeMap::new(),
            lookups: BTreeMap::new(),
            code: OnceCell::new(),
            new_names: BTreeMap::new(),
        }
    }

    pub(super) fn follow(&mut self, mut note: Note) -> TrackedNote {
        self.follow_rename(&mut note.anchor);
        let mut tracked = TrackedNote::draft(note);
        match tracked.note.anchor.clone() {
            Anchor::Lines(passage) | Anchor::Section(passage) => {
                self.follow_passage(&mut tracked, &passage.path)
            }
            Anchor::File { path, written_on } => {
                tracked.note.passage = Some(match self.present(&path) {
                    Some(present) if present.digest == written_on => PassageState::Unchanged,
                    Some(_) => PassageState::Changed,
                    None => PassageState::Gone,
                });
            }
            Anchor::Task { id, .. } => {
                let tasks = self.run.listed.tasks();
                let is_gone =
                    tasks.is_some_and(|tasks| tasks.iter().all(|task| task.request.id != id));
                tracked.note.passage = is_gone.then_some(PassageState::Gone);
            }
            Anchor::Review => {}
        }
        tracked
    }

    fn follow_rename(&mut self, anchor: &mut Anchor) {
        let written_on = anchor.written_on().cloned();
        let Some(path) = anchor.path_mut() else {
            return;
        };
        if path.starts_with(".agdf/") || self.present(path).is_some() {
            return;
        }
        let new_name = self.new_names.entry(path.clone()).or_insert_with(|| {
            // Where the code cannot be read, the card says so, and the note counts as gone.
            let read = || {
                self.observer
                    .changes_of(self.run.situation(), self.history)
                    .ok()
            };
            let text = written_on.and_then(|digest| self.observer.store.text(&digest));
            self.code.get_or_init(read).as_ref()?.successor(path, text)
        });
        if let Some(new_name) = new_name {
            path.clone_from(new_name);
        }
    }

    fn follow_passage(&mut self, tracked: &mut TrackedNote, path: &ProjectPath) {
        tracked.note.passage = Some(PassageState::Gone);
        let Some(present) = self.present(path) else {
            return;
        };
        self.give_origin(&mut tracked.note, &present);
        let Some(passage) = tracked.note.anchor.passage_mut() else {
            return;
        };
        match passage.origin.clone() {
            Some(origin) if origin.text == present.digest => {
                (passage.line, passage.end_line) = (origin.line, origin.end_line);
                let state = if origin.removed {
                    PassageState::Changed
                } else {
                    PassageState::Unchanged
                };
                tracked.note.passage = Some(state);
            }
            Some(origin) if let Some(trails) = self.trails(&origin.text, &present) => {
                trails.follow(tracked);
                tracked.has_changed_file = !self.run.situation().sources.was_read(path);
            }
            // The person has cleared the kept texts away, which leaves only the quote.
            _ => {
                let lookup = self.lookup(&present.digest, &present);
                if let Some(line) = lookup.and_then(|lookup| lookup.line_by_quote(passage)) {
                    passage.end_line = line + (passage.end_line - passage.line);
                    passage.line = line;
                    tracked.note.passage = Some(PassageState::Unchanged);
                }
            }
        }
    }

    /// A note that was stored without an origin gets one in the version that it was sent on, or
    /// else in the present one.
    fn give_origin(&mut self, note: &mut Note, present: &Noting) {
        let sent = self.history.sent_note(self.run.id(), note.id);
        let sent_on = sent.and_then(|sent| sent.sent_on.as_ref());
        let is_section = matches!(note.anchor, Anchor::Section(_));
        let passage = note.anchor.passage_mut();
        let Some(passage) = passage.filter(|passage| passage.origin.is_none()) else {
            return;
        };
        let earlier = sent_on.filter(|digest| self.lookup(digest, present).is_some());
        let digest = earlier.unwrap_or(&present.digest);
        if let Some(lookup) = self.lookup(digest, present)
            && let Some(line) = lookup.line_by_quote(passage)
        {
            let lines = if is_section {
                lookup.section_lines(line)
            } else {
                line..=line
            };
            passage.origin = Some(Origin::new(digest.clone(), &lines));
        }
    }

    fn lookup(&mut self, digest: &TextDigest, present: &Noting) -> Option<&Lookup> {
        let store = &self.observer.store;
        let text = || {
            if *digest == present.digest {
                Some(Arc::clone(&present.text))
            } else {
                store.text(digest).map(Arc::new)
            }
        };
        self.lookups
            .entry(digest.clone())
            .or_insert_with(|| text().map(Lookup::new))
            .as_ref()
    }

    fn present(&mut self, path: &ProjectPath) -> Option<Noting> {
        if !self.present.contains_key(path) {
            let present = self
                .read(path)
                .map(|text| Noting::new(path.clone(), Arc::new(text), self.run));
            self.present.insert(path.clone(), present);
        }
        self.present.get(path)?.clone()
    }

    /// A file that cannot be read counts as gone for as long as that lasts.
    fn read(&self, path: &ProjectPath) -> Option<String> {
        if let Some(text) = self.run.text(path) {
            return Some(text.into_owned());
        }
        let bytes = self.observer.project.read_code_file(path).ok()?;
        Some(text::source(&bytes))
    }

    fn trails(&mut self, earlier: &TextDigest, present: &Noting) -> Option<&Trails> {
        match self.trails.entry((present.path.clone(), earlier.clone())) {
            Entry::Occupied(known) => known.into_mut().as_ref(),
            Entry::Vacant(place) => {
                let old = self.observer.store.text(earlier);
                let trails = old.map(|old| {
                    Trails::new(&present.path, Arc::new(old), Arc::clone(&present.text))
                });
                place.insert(trails).as_ref()
            }
        }
    }
}
