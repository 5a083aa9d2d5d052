//! The run on screen: what is shown, what a decision is bound to, and the person's place in it.

use super::{
    pages,
    reader::{Content, Reader},
};
use crate::{
    agdf::{Run, Writer},
    approve::Clearance,
    base::{Phrase, say},
    gate::Gate,
    locale::Locale,
    model::{Decision, Note},
    present::card::{self, Card, Choice, Inspection},
    store::History,
};
use ratatui::layout::Size;
use std::{
    collections::{BTreeMap, BTreeSet},
    sync::Arc,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Card,
    Reader,
}

pub struct OpenRun {
    /// The newest reading, which the screen shows.
    pub review: Inspection,
    /// The reading that the person opened or took up. Only they move it, once it was ready.
    pub bound: Arc<Run>,
    /// The files that have changed since then, even if they have changed back.
    pub changed: BTreeSet<String>,
    pub drafts: Vec<Note>,
    pub pane: Pane,
    pub highlight: Option<Choice>,
    pub reader: Reader,
    /// The last one made on this card.
    pub decision: Option<Decision>,
    /// The votes given in this review, by gate and lesson.
    pub votes: BTreeMap<(Gate, String), crate::playbook::Vote>,
}

impl OpenRun {
    pub fn new(review: Inspection, drafts: Vec<Note>) -> OpenRun {
        OpenRun {
            bound: Arc::clone(&review.run),
            changed: BTreeSet::new(),
            reader: Reader::new(main_content(&review.run)),
            review,
            drafts,
            pane: Pane::Card,
            highlight: None,
            decision: None,
            votes: BTreeMap::new(),
        }
    }

    pub fn refresh(&mut self, mut review: Inspection, stored: Vec<Note>, rebind: bool) {
        let (old, new) = (&self.review.run, &review.run);
        let same = old.version == new.version && old.ready() == new.ready();
        if same && !rebind {
            review.clearance = self.review.clearance.clone();
            review.comparisons = std::mem::take(&mut self.review.comparisons);
        }
        let moved_on = new.is_valid() && new.ready().is_none() && new.step() != self.bound.step();
        if rebind || moved_on || self.bound.ready().is_none() {
            self.bound = Arc::clone(new);
            self.changed.clear();
        } else {
            self.changed
                .extend(old.sources.differing(&new.sources).cloned());
        }
        // The reader moves on to the next gate's document, unless the person is in the middle of reading.
        let main = main_content(new);
        if self.pane == Pane::Card && main != main_content(old) {
            self.reader = Reader::new(main);
        }
        // What is in memory is never older than what is stored, and may be all there is.
        let others: Vec<_> = stored
            .into_iter()
            .filter(|note| self.drafts.iter().all(|draft| draft.id != note.id))
            .collect();
        self.reader.outdated |= !same || !others.is_empty() || self.file().is_none();
        self.drafts.extend(others);
        self.review = review;
    }

    /// What the first option would approve. When this changes, a new card has come up.
    pub fn offered(&self) -> Option<(String, Gate, Writer)> {
        let run = &self.review.run;
        run.ready()
            .filter(|_| self.changed.is_empty())
            .map(|gate| (run.version.clone(), gate, run.writer()))
    }

    pub fn is_checking(&self) -> bool {
        matches!(self.review.clearance, Clearance::Pending) && self.changed.is_empty()
    }

    pub fn change_notice(&self) -> Option<Phrase> {
        // A document says more than the run file that changed along with it.
        let first = self
            .changed
            .iter()
            .min_by_key(|path| **path == self.review.run.file)?;
        Some(say!(
            "changed-while-open",
            file = card::file_name(first),
            more = self.changed.len() - 1
        ))
    }

    /// Why the first option cannot be chosen.
    pub fn withheld(&self) -> Option<Phrase> {
        card::no_approval(&self.review, self.review.ready()?)
            .or_else(|| self.change_notice().map(|_| say!("changed-take-up")))
    }

    pub fn card(&self, locale: &Locale) -> Card {
        Card::new(&self.review, self.withheld(), locale)
    }

    pub fn has_changes(&self) -> bool {
        !self.changed.is_empty() || !self.review.comparisons.is_empty()
    }

    /// The notes that have text, with their line numbers as they are in the documents now.
    pub fn notes(&self) -> Vec<Note> {
        let mut notes: Vec<_> = self
            .drafts
            .iter()
            .filter(|note| !note.text.trim().is_empty())
            .cloned()
            .collect();
        for place in notes.iter_mut().filter_map(|note| note.place.as_mut()) {
            let now = self
                .review
                .run
                .sources
                .content(&place.path)
                .and_then(|content| place.find(&content.text()));
            place.line = now.unwrap_or(place.line);
        }
        Note::sort(&mut notes);
        notes
    }

    pub fn keep_draft(&mut self, note: Note) {
        self.drafts.retain(|draft| draft.id != note.id);
        self.drafts
            .extend(Some(note).filter(|note| !note.text.trim().is_empty()));
    }

    /// The path and text of what the reader shows, if that is a file.
    pub fn file(&self) -> Option<(&str, std::borrow::Cow<'_, str>)> {
        match &self.reader.content {
            Content::Document(path) => Some((path, self.review.run.sources.content(path)?.text())),
            Content::File { path, text } => Some((path, text.into())),
            _ => None,
        }
    }

    pub fn arrange(&mut self, page: Size, history: &History, locale: &Locale) {
        if self.reader.needs_layout(page) {
            let (layout, whole) = pages::layout(self, page.width.into(), history, locale);
            self.reader.show(layout);
            self.reader.outdated = !whole;
        }
        self.reader.fit(page);
    }
}

/// The document being decided, else the newest that there is, else the details.
pub fn main_content(run: &Run) -> Content {
    if run.swarm.is_some() {
        return Content::Overview;
    }
    let step = run.step();
    let current = step.and_then(|step| {
        step.gate()
            .map_or_else(|| run.existing(step.id()), |gate| run.document_for(gate))
    });
    let newest = || {
        Gate::ALL
            .into_iter()
            .rev()
            .find_map(|gate| run.document_for(gate))
    };
    current
        .or_else(newest)
        .map_or(Content::Details, |document| {
            Content::Document(document.path.clone())
        })
}
