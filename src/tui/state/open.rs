//! The run on screen: its review, and the person's place in it.

use super::{
    reader::{Content, Places, Reader},
    seen::SeenLines,
};
use crate::{
    base::{Phrase, say, text},
    code::ChangedFile,
    gate::{Gate, Step},
    model::{Document, FilesDigest, TrackedNote},
    playbook::Vote,
    present::{
        card::Choice,
        code::{LaidOutFiles, PageOptions},
        document::{Place, Side},
    },
    project::Run,
    review::{
        BasePick, FollowedChanges, Inspection, Rebind, Review,
        code::Item,
        trace::{self, Traced},
    },
};
use std::{
    borrow::Cow,
    cell::RefCell,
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
    /// The revise whose walk through the notes has been offered.
    pub walked: Option<Uuid>,
    /// The notes that have been resolved or kept since.
    pub gone_through: BTreeSet<Uuid>,
    pub code: CodeOnScreen,
}

#[derive(Default)]
pub struct CodeOnScreen {
    pub options: PageOptions,
    /// The version of the run, and its last decision, that the code was last asked for with.
    pub asked_for: Option<(FilesDigest, Option<Uuid>)>,
    pub pick: BasePick,
    pub was_seen: bool,
    /// It only saves work.
    pub laid_out: RefCell<LaidOutFiles>,
}

impl OpenRun {
    pub fn new(reading: Inspection, places: Places) -> OpenRun {
        OpenRun {
            reader: Reader::new(main_content(&reading.run, reading.step()), places),
            seen: SeenLines::default(),
            review: Review::new(reading),
            pane: Pane::Card,
            pane_before_page: Pane::Card,
            highlight: None,
            votes: BTreeMap::new(),
            walked: None,
            code: CodeOnScreen::default(),

            gone_through: BTreeSet::new(),
        }
    }

    /// Passes a new reading to the review, and has the reader follow.
    pub fn refresh(&mut self, reading: Inspection, own_changes: FollowedChanges, rebind: Rebind) {
        // The reader moves on to the next gate's document, unless the person is reading.
        let main = main_content(&reading.run, reading.step());
        if self.pane == Pane::Card && main != main_content(&self.review.run, self.review.step()) {
            self.reader.restart(main);
        }
        // Another of the run's files may have changed, and not the one on screen.
        let same_document = matches!(&self.reader.content, Content::Document(path) if reading.run.sources.text_digest(path).is_some_and(|new| Some(new) == self.reader.shown_digest.as_ref()));
        let same_run = self.review.shows(&reading.run) || same_document;
        let before = (self.review.notes.clone(), self.review.round);
        self.review.refresh(reading, own_changes, rebind);
        self.reader.notes_outdated |=
            (&before.0, before.1) != (&self.review.notes, self.review.round);
        let shows_only_the_run =
            self.file().is_some() || matches!(self.reader.content, Content::Notes | Content::Code);
        if !same_run || !shows_only_the_run {
            self.reader.outdated = true;
        }
    }

    /// One of the run's files, a changed one, or the one that the reader shows.
    pub fn text_of(&self, path: &str) -> Option<Cow<'_, str>> {
        match self.file() {
            Some((shown, text)) if shown == path => Some(text),
            _ if let Some(text) = self.review.run.text(path) => Some(text),
            _ => {
                let (_, new) = self.review.code.view()?.changes.sides_at(&path.into())?;
                Some(text::canonical(new?.text()?.as_bytes()))
            }
        }
    }

    pub fn changed_file_at_cursor(&self) -> Option<&ChangedFile> {
        let position = self
            .reader
            .layout
            .file_at(self.reader.cursor)
            .filter(|_| self.reader.content == Content::Code)?;
        match self.review.code.view()?.item(position)? {
            Item::Difference(_, file, _) => Some(file),
            Item::Untracked(_) => None,
        }
    }

    /// Says so if the person has not looked at the code, or has begun to mark files and left some.
    pub fn unseen_code_remark(&self) -> Option<Phrase> {
        let view = self
            .review
            .code
            .view()
            .filter(|_| self.review.binds_code())?;
        let (viewed, count) = (self.code.options.count_viewed(view), view.files().len());
        match viewed {
            _ if viewed == count => None,
            0 if self.code.was_seen => None,
            0 => Some(say!("code-never-seen")),
            _ => Some(say!("code-partly-viewed", viewed = viewed, count = count)),
        }
    }

    pub fn note_at_cursor(&self) -> Option<&TrackedNote> {
        match self.reader.line()?.place {
            Place::Note(id) if self.pane == Pane::Reader => self.review.note(id),
            _ => None,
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
            Place::Note(_) | Place::File(_) | Place::Listed(_) | Place::KeptOut(..) => {}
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
            .document_for(
                self.review
                    .bound_gate()
                    .filter(|_| run.id.kind().has_gate_documents())?,
            )?
            .path;
        self.seen.remark(path.file_name(), &run.text(path)?)
    }

    /// The gate is ready, and nothing stands in the way of the first option.
    pub fn takes_approval(&self) -> bool {
        self.review.ready().is_some() && self.review.withheld().is_none()
    }
}

/// The document being decided, else the newest that there is, else the details.
pub fn main_content(run: &Run, step: Option<Step>) -> Content {
    if !run.id.kind().has_gate_documents() {
        return Content::Overview;
    }
    match current_document(run, step).or_else(|| newest_document(run)) {
        Some(document) => Content::Document(document.path.to_string()),
        None => Content::Details,
    }
}

fn current_document(run: &Run, step: Option<Step>) -> Option<&Document> {
    let step = step?;
    match step.gate() {
        Some(gate) => run.document_for(gate),
        None => run.existing(step.id()),
    }
}

fn newest_document(run: &Run) -> Option<&Document> {
    let mut newest_first = Gate::ALL.into_iter().rev();
    newest_first.find_map(|gate| run.document_for(gate))
}
