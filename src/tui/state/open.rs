//! The run on screen: its review, and the person's place in it.

use super::{
    reader::{Content, Places, Reader},
    seen::SeenLines,
};
use crate::{
    base::Phrase,
    gate::Gate,
    model::{Document, Note},
    playbook::Vote,
    present::{
        card::{Choice, Inspection},
        document::{Place, Side},
        trace::{self, Traced},
    },
    project::Run,
    review::{Rebind, Review},
};
use std::{
    borrow::Cow,
    collections::{BTreeMap, BTreeSet},
};
use uuid::Uuid;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Card,
    Reader,
}

pub struct OpenRun {
    pub review: Review,
    pub pane: Pane,
    /// Where the keys were when a page such as the trace was called up. Leaving it leads back there.
    pub pane_before_page: Pane,
    pub highlight: Option<Choice>,
    pub reader: Reader,
    pub seen: SeenLines,
    /// The lessons that are ticked on this screen, by gate and lesson.
    pub votes: BTreeMap<(Gate, String), Vote>,
    /// The notes that were typed on this screen.
    written_here: BTreeSet<Uuid>,
}

impl OpenRun {
    pub fn new(reading: Inspection, drafts: Vec<Note>, places: Places) -> OpenRun {
        OpenRun {
            reader: Reader::new(main_content(&reading.run), places),
            seen: SeenLines::default(),
            review: Review::new(reading, drafts),
            pane: Pane::Card,
            pane_before_page: Pane::Card,
            highlight: None,
            votes: BTreeMap::new(),
            written_here: BTreeSet::new(),
        }
    }

    /// Passes a new reading to the review, and has the reader follow.
    pub fn refresh(&mut self, reading: Inspection, mut stored: Vec<Note>, rebind: Rebind) {
        // A reading takes time, and must not bring back a note that was deleted meanwhile.
        stored.retain(|note| !self.written_here.contains(&note.id));
        // The reader moves on to the next gate's document, unless the person is reading.
        let main = main_content(&reading.run);
        if self.pane == Pane::Card && main != main_content(&self.review.run) {
            self.reader.restart(main);
        }
        let same_run = self.review.shows(&reading.run);
        let drafts_before = self.review.drafts().len();
        self.review.refresh(reading, stored, rebind);

        let same_drafts = self.review.drafts().len() == drafts_before;
        let shows_file = self.file().is_some();
        if !(same_run && same_drafts && shows_file) {
            self.reader.outdated = true;
        }
    }

    /// The path and text of what the reader shows, if that is a file.
    pub fn file(&self) -> Option<(&str, Cow<'_, str>)> {
        match &self.reader.content {
            Content::Document(path) => Some((path, self.review.run.text(path)?)),
            Content::File { path, text } => Some((path, text.into())),
            _ => None,
        }
    }

    /// The run's ids that the cursor's row shows, or stands for in the trace.
    pub fn ids_at_cursor(&self) -> Vec<&Traced> {
        let (trace, Some(line)) = (&self.review.trace, self.reader.line()) else {
            return Vec::new();
        };
        let mut ids: Vec<&Traced> = Vec::new();
        match line.place {
            Place::Id(position) => ids.extend(trace.ids.get(position)),
            _ if trace.ids.is_empty() => {}
            _ => {
                for id in trace::in_line(line.row.text()) {
                    if !ids.iter().any(|traced| traced.id == id) {
                        ids.extend(trace.get(&id));
                    }
                }
                ids.retain(|traced| !self.is_defined_at_cursor(traced));
            }
        }
        ids
    }

    fn is_defined_at_cursor(&self, traced: &Traced) -> bool {
        let lines = self
            .reader
            .line()
            .and_then(|line| line.spot()?.on(Side::New));
        let (Some(at), Some(lines)) = (traced.defined, lines) else {
            return false;
        };
        let is_here = self.reader.content.path() == Some(self.review.trace.path(at))
            && lines.contains(&at.line);
        is_here && traced.again.is_empty()
    }

    /// Says so if some of the document being decided has not been on screen.
    pub fn unseen_remark(&self) -> Option<Phrase> {
        let run = self.review.bound();
        let path = &run
            .document_for(run.ready().filter(|_| !run.is_swarm())?)?
            .path;
        self.seen.remark(path.file_name(), &run.text(path)?)
    }

    pub fn keep_draft(&mut self, note: Note) {
        self.written_here.insert(note.id);
        self.review.keep_draft(note);
    }

    /// The gate is ready, and nothing stands in the way of the first option.
    pub fn takes_approval(&self) -> bool {
        self.review.ready().is_some() && self.review.withheld().is_none()
    }
}

/// The document being decided, else the newest that there is, else the details.
pub fn main_content(run: &Run) -> Content {
    if run.is_swarm() {
        return Content::Overview;
    }
    match current_document(run).or_else(|| newest_document(run)) {
        Some(document) => Content::Document(document.path.to_string()),
        None => Content::Details,
    }
}

fn current_document(run: &Run) -> Option<&Document> {
    let step = run.step()?;
    match step.gate() {
        Some(gate) => run.document_for(gate),
        None => run.existing(step.id()),
    }
}

fn newest_document(run: &Run) -> Option<&Document> {
    let mut newest_first = Gate::ALL.into_iter().rev();
    newest_first.find_map(|gate| run.document_for(gate))
}
